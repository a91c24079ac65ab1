package engine

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/parallel"
	"schedlint/internal/model/merge"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/view/diff"
	"schedlint/internal/workspace/input"
	"schedlint/internal/workspace/revision"
)

// Diff compares the mods at some other paths, as the old version, with the job's own. Both get the job's settings.
// The result has a Diff, and only the findings that are new.
func (j *Job) Diff(ctx context.Context, oldPaths []string) (*Checked, error) {
	return j.diff(ctx, strings.Join(oldPaths, ", "), j.Options.Disk, func(old *Job) (*Mods, error) {
		old.Options.Paths = oldPaths
		return old.Open(ctx)
	})
}

// DiffSince is Diff against the job's own paths as they were in a git revision.
func (j *Job) DiffSince(ctx context.Context, name string) (*Checked, error) {
	if !j.Options.Disk.IsReal() {
		return nil, errors.New("a run on given files has no git revisions: give the old version's paths")
	}
	disk, err := revision.Open(ctx, name, OrHere(j.Options.Paths))
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	defer disk.Close()
	for _, notice := range disk.Notices {
		j.notify("%s", notice)
	}
	return j.diff(ctx, name, disk, func(old *Job) (*Mods, error) {
		// The revision may be from before the mod was begun, and then holds no pack.
		if old.Options.Paths = disk.Paths; len(disk.Paths) > 0 {
			return old.openAny(ctx)
		}
		old.Options.Paths = j.Options.Paths
		mods, err := old.openAny(ctx)
		if err == nil {
			mods.Input.Mods = nil
		}
		return mods, err
	})
}

// A side is one version, checked and ready to compare.
type side struct {
	mods    *Mods
	result  *result.Result
	version *diff.Version
	err     error
}

func (j *Job) diff(ctx context.Context, oldName string, oldDisk input.Disk, openOld func(*Job) (*Mods, error)) (*Checked, error) {
	if len(j.scopes) > 1 {
		return nil, differentSettings(j.scopes)
	}
	var old, current side
	var err error
	if current.mods, err = j.forSide().Open(ctx); err != nil {
		return nil, err
	}
	defer current.mods.Close()
	oldJob := j.forSide()
	oldJob.Options.Disk, oldJob.Options.GameData, oldJob.Options.Notify = oldDisk, current.mods.Input.Game, nil
	if old.mods, err = openOld(oldJob); err != nil {
		return nil, err
	}
	defer old.mods.Close()
	old.mods.Input.Folders = foldersAsIn(current.mods, old.mods)

	j.begin("Checking both versions")
	sides := []*side{&old, &current}
	parallel.For(len(sides), func(i int) { sides[i].check(ctx) })
	if err := cmp.Or(current.err, old.err); err != nil {
		return nil, err
	}

	j.begin("Comparing")
	r := current.result
	err = current.mods.Run(ctx, func(merge.Input) error {
		baseline, err := j.readBaseline()
		if err != nil {
			return err
		}
		r.Diff = &result.Diff{Old: oldName, New: strings.Join(OrHere(j.Options.Paths), ", ")}
		r.Diff.Differences, r.Diff.Uncompared = diff.Compare(old.version, current.version)
		r.Findings, r.Diff.Fixed = diff.Findings(old.result.Findings, r.Findings)
		r.Unverified, r.Accepted = diff.NewlyUnverified(old.result.Unverified, r.Unverified), 0
		// Only a rise in the stops that are not checked is new.
		r.Coverage.Checked = min(r.Coverage.Stops, r.Coverage.Checked+old.result.Coverage.Stops-old.result.Coverage.Checked)
		r.Files = append(r.Files, old.result.Files...)
		r.UnusedPins = slices.DeleteFunc(r.UnusedPins, func(name diag.UnusedPin) bool { return !slices.Contains(old.result.UnusedPins, name) })
		if baseline != nil {
			baseline.Hide(r, current.mods.gameData())
		}
		return old.mods.Err()
	})
	if err != nil {
		return nil, err
	}
	return &Checked{Result: r, Parts: []Part{{Result: r, Settings: j.Settings}}}, nil
}

func (s *side) check(ctx context.Context) {
	checked, err := s.mods.Check(ctx)
	if s.err = err; err == nil {
		s.result, s.err = checked.Result, s.mods.Run(ctx, func(merge.Input) error {
			pass := checked.Model
			s.version = diff.NewVersion(pass.Cast, pass.Maps, pass.Festivals, pass.Supplied)
			return nil
		})
	}
}

// forSide is the job for one version. The two run at once, so neither tells of its progress.
// The baseline waits until the findings are matched, since one that has moved no longer fits it.
func (j *Job) forSide() *Job {
	side := &Job{Options: j.Options, Settings: new(*j.Settings)}
	side.Options.Progress, side.Options.Calendars, side.Settings.Baseline = nil, false, ""
	return side
}

// foldersAsIn gives an old mod that was named directly the folder of its new version.
// Folders decide the load order, and "My Mod backup" is not meant to load at another time than "My Mod".
func foldersAsIn(current, old *Mods) map[*contentpatcher.Mod]string {
	folders := map[*contentpatcher.Mod]string{}
	for _, mod := range old.Mods {
		i := slices.IndexFunc(current.Mods, func(other *contentpatcher.Mod) bool { return strings.EqualFold(other.ID, mod.ID) })
		if _, inside := old.Origin(mod); inside == "." && i >= 0 {
			folders[mod] = path.Base(current.Mods[i].Path)
		}
	}
	return folders
}
