package xnb

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/pierrec/lz4/v4"

	"schedlint/internal/testing/xnbtest"
)

func compressedFile(flags byte, bodySize int, packed []byte) []byte {
	data := append([]byte("XNBi\x05"), flags)
	data = binary.LittleEndian.AppendUint32(data, uint32(compressedHeaderSize+len(packed)))
	return append(binary.LittleEndian.AppendUint32(data, uint32(bodySize)), packed...)
}

// encodings gives a plain file in each of the three ways that it can be stored.
func encodings(tb testing.TB, plain []byte) map[string][]byte {
	tb.Helper()
	payload := plain[plainHeaderSize:]
	block := make([]byte, lz4.CompressBlockBound(len(payload)))
	n, err := lz4.CompressBlock(payload, block, nil)
	if err != nil {
		tb.Fatal(err)
	}
	const graphicsProfile = 0x01
	return map[string][]byte{
		"plain": plain,
		"LZ4":   compressedFile(flagLZ4|graphicsProfile, len(payload), block[:n]),
		"LZX":   compressedFile(flagLZX|graphicsProfile, len(payload), compressLZX(payload, false, mixedBlocks...)),
	}
}

// sample is a small asset, the function that reads it, and what that gives.
type sample struct {
	name  string
	plain []byte
	read  func([]byte) (string, error)
	want  string
}

func samples(tb testing.TB) []sample {
	tb.Helper()
	return []sample{
		{"strings", xnbtest.Strings("Tue", "900 Café 1 2", "Mon", "", "mon", "GOTO Tue"), func(data []byte) (string, error) {
			pairs, err := Strings(data)
			return fmt.Sprint(pairs), err
		}, "[{Tue 900 Café 1 2} {Mon } {mon GOTO Tue}]"},
		{"map", xnbtest.Map([]byte("tBIN10 and so on")), func(data []byte) (string, error) {
			tbin, err := Map(data)
			return string(tbin), err
		}, "tBIN10 and so on"},
		{"texture", xnbtest.Texture(4, 6), func(data []byte) (string, error) {
			w, h, err := TextureSize(data)
			return fmt.Sprint(w, h), err
		}, "4 6"},
		{"records", writeRecords(tb, "CharacterData", release169, sampleCharacters), func(data []byte) (string, error) {
			pairs, err := Records(data)
			var keys []string
			for _, pair := range pairs {
				keys = append(keys, pair.Key)
			}
			return fmt.Sprint(keys), err
		}, "[Wren Rowan]"},
	}
}

func TestEachAssetInEachEncoding(t *testing.T) {
	for _, s := range samples(t) {
		for encoding, data := range encodings(t, s.plain) {
			t.Run(s.name+"/"+encoding, func(t *testing.T) {
				if got, err := s.read(data); err != nil || got != s.want {
					t.Errorf("got %q, %v; want %q", got, err, s.want)
				}
				for size := range len(data) {
					if _, err := s.read(data[:size]); err == nil || errors.Is(err, ErrWrongKind) {
						t.Fatalf("the first %d of %d bytes gave %v", size, len(data), err)
					}
				}
				for _, other := range samples(t) {
					if _, err := other.read(data); other.name != s.name && !errors.Is(err, ErrWrongKind) {
						t.Errorf("reading it as %s gave %v", other.name, err)
					}
				}
			})
		}
	}
}

func TestTextureSizeExpandsOnlyTheFirstFrame(t *testing.T) {
	data := encodings(t, xnbtest.Texture(64, 448))["LZX"]
	clear(data[len(data)/2:])
	if w, h, err := TextureSize(data); w != 64 || h != 448 {
		t.Errorf("got %d by %d, %v", w, h, err)
	}
	_, _, err := TextureSize(xnbtest.Texture(0, 3))
	assertError(t, err, "0 by 3 pixels")
}

// withEntries is a dictionary of text whose count and entries are the given bytes.
func withEntries(entries string) []byte {
	empty := xnbtest.Strings()
	return append(empty[:len(empty)-4], entries...)
}

func TestNullTextIsEmpty(t *testing.T) {
	if got, err := Strings(withEntries("\x01\x00\x00\x00\x02\x01a\x00")); !slices.Equal(got, []Pair{{"a", ""}}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestDamageIsNamedAndAllocatesLittle(t *testing.T) {
	const header = "XNBw\x05\x00\x00\x00\x00\x00"
	tests := []struct {
		name string
		data []byte
		want string
	}{
		{"JSON", []byte(`{"spring": "900 Town 1 2"}`), "not in the XNB format"},
		{"another version", bytes.Replace(xnbtest.Strings(), []byte{5}, []byte{4}, 1), "format version 4"},
		{"a length inside the header", []byte("XNBw\x05\x80\x03\x00\x00\x00\x01\x00\x00\x00"), "length of 3 bytes"},
		{"a claim past the limit", compressedFile(flagLZX, maxDataSize+1, nil), "more than 4 MiB"},
		{"a plain file past the limit", append([]byte(header), make([]byte, maxDataSize+1)...), "more than 4 MiB"},
		{"a false LZ4 claim", compressedFile(flagLZ4, maxDataSize, []byte{0x10, 'a'}), "does not expand"},
		{"LZ4 that ends early", compressedFile(flagLZ4, 2, []byte{0x10, 'a'}), "does not expand"},
		{"a false LZX claim", compressedFile(flagLZX, maxDataSize, compressLZX([]byte("a"), false, mixedBlocks...)[:20]), "cut short"},
		{"countless types", []byte(header + "\xff\xff\xff\x7f"), "lists 268435455 types"},
		{"a null root", []byte(header + "\x00\x00\x00\x00"), "holds no asset"},
		{"countless entries", withEntries("\xff\xff\xff\x7f"), "cut short"},
		{"a negative count", withEntries("\xff\xff\xff\xff"), "negative"},
		{"endless text", withEntries("\x01\x00\x00\x00\x02\xff\xff\xff\xff\x7f"), "impossibly large"},
		{"a null key", withEntries("\x01\x00\x00\x00\x00\x00"), "no key"},
		{"a repeated key", xnbtest.Strings("Mon", "a", "Mon", "b"), `"Mon" twice`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := Strings(test.data)
			runtime.ReadMemStats(&after)
			assertError(t, err, test.want)
			if allocated := after.TotalAlloc - before.TotalAlloc; allocated > maxDataSize/4 {
				t.Errorf("allocated %d bytes", allocated)
			}
		})
	}
}

func TestEntryType(t *testing.T) {
	for arguments, want := range map[string]string{
		"[System.String],[System.String]": "System.String",
		"[System.String, mscorlib, Version=4.0.0.0],[System.String, mscorlib, Version=4.0.0.0]": "System.String",
		"[System.String,mscorlib],[List`1[[System.String, mscorlib]], mscorlib]":                "List`1[[System.String]]",
		"[System.Int32, mscorlib],[System.String, mscorlib]":                                    "",
	} {
		name := "Microsoft.Xna.Framework.Content.DictionaryReader`2[" + arguments + "], MonoGame.Framework, Version=3.8"
		if got := parseTypeReader(name).entryType(); got != want {
			t.Errorf("%s: got %q, want %q", arguments, got, want)
		}
	}
}

func FuzzContainer(f *testing.F) {
	all := samples(f)
	for _, s := range all {
		encoded := encodings(f, s.plain)
		f.Add(encoded["plain"])
		f.Add(encoded["LZ4"])
		f.Add(encoded["LZX"])
	}
	f.Add(writeRecords(f, "LocationData", release160, sampleLocations))
	f.Add(festivalBytes(2, 1, ""))
	f.Fuzz(func(t *testing.T, data []byte) {
		readAs := 0
		for _, s := range all {
			if _, err := s.read(data); err == nil {
				readAs++
			}
		}
		if readAs > 1 {
			t.Errorf("one file was read as %d kinds of asset", readAs)
		}
		pairs, _ := Records(data)
		for _, pair := range pairs {
			if !json.Valid([]byte(pair.Value)) {
				t.Errorf("%q is not JSON", pair.Value)
			}
		}
	})
}
