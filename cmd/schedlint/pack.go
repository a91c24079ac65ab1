package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"schedlint/internal/report"
	"schedlint/internal/result"
	"schedlint/internal/workspace/output"
	"schedlint/internal/workspace/release"
)

type packFlags struct {
	world   worldFlags
	verdict verdictFlags
	release release.Options
	out     string
}

func (a *app) packCommand() *cobra.Command {
	var f packFlags
	command := &cobra.Command{
		Use:   "pack [PATH] --out DIR",
		Short: "Check a mod, and only then write its release zip",
		Long: `Check the files that go into a release, and write "<folder> <version>.zip" if they have no error.

PATH is one mod's folder, or a folder of mods that are released together. The zip leaves out config.json,
names that start with a dot, system clutter, editors' leftovers, schedlint's own files and what the settings exclude.

Exit status: 0 the zip is written, 1 findings stopped it, 2 could not run.`,
		Example: `  schedlint pack "[CP] My Mod" --out releases
  schedlint pack . --out releases --name "My Bundle" --mod-version 1.2.0`,
		Args: atMostOne("PATH"),
		RunE: func(_ *cobra.Command, paths []string) error {
			if err := f.validate(); err != nil {
				return err
			}
			return a.pack(&f, paths)
		},
	}
	flags := command.Flags()
	flags.StringVar(&f.out, "out", "", "the `DIR` to write the zip to")
	flags.StringVar(&f.release.Name, "name", "", "the `NAME` of the zip and of its top folder (default: the folder's name)")
	flags.StringVar(&f.release.Version, "mod-version", "", "the `VERSION` for the zip's name and for %ProjectVersion% in manifests")
	f.verdict.addTo(command)
	flags.Lookup("fail-on").Usage = "the `LEVEL` that stops the zip: error or warning (default error)"
	f.world.addTo(command)
	return command
}

func (f *packFlags) validate() error {
	switch version := f.release.Version; {
	case f.out == "":
		return errors.New("pack needs --out DIR, the folder to write the zip to")
	case strings.EqualFold(f.verdict.failOn, "never"):
		return errors.New("pack always stops at an error; accept one with an ignore comment or --baseline")
	case version != "" && !regexp.MustCompile(`^\d+\.\d+(\.\d+)?([-+][0-9A-Za-z.+-]+)?$`).MatchString(version):
		return fmt.Errorf("--mod-version must be a version such as 1.2.0, not %q", version)
	}
	return nil
}

func (a *app) pack(f *packFlags, paths []string) error {
	j, err := a.newJudge(&f.verdict, &f.world, paths)
	if err != nil {
		return err
	}
	j.job.Options.StayInside = true
	j.mildestFailOn = result.FailOnError // "never" in the settings is meant for check
	mods, err := j.job.Open(a.ctx)
	if err != nil {
		return err
	}
	defer mods.Close()

	f.release.Exclude = j.job.Settings.Pack.Exclude
	f.release.Own = append(j.reportPaths(), j.job.Settings.Path, j.job.Settings.Baseline, f.out)
	zip, err := release.New(mods.Set, f.release)
	if err = cmp.Or(mods.Err(), err); err != nil {
		return err
	}
	mods.Input.Mods, j.job.Options.Release = zip.Mods, true
	r, err := mods.Check(a.ctx)
	if err != nil {
		return err
	}
	if err := j.publish(r); err != nil {
		return err
	}
	for _, omission := range zip.LeftOut {
		a.say("Left out %s: %s", omission.Path, omission.Reason)
	}
	for _, notice := range zip.VersionNotices() {
		a.say("schedlint: %s", notice)
	}
	incomplete := zip.Complete()
	a.complain(incomplete)
	if cmp.Or(incomplete, j.verdict(r)) != nil {
		a.say("No zip was written.")
		return errFindings
	}
	return a.writeZip(zip, f.out)
}

func (a *app) writeZip(zip *release.Release, dir string) error {
	name, err := zip.FileName()
	if err != nil {
		return err
	}
	if err := output.Folder(dir); err != nil {
		return err
	}
	path := filepath.Join(dir, name)
	a.progress.start("Writing the zip")
	if err := a.saveFile(path, zip.Write); err != nil {
		return err
	}
	a.say("Wrote %s, with %s.", filepath.ToSlash(path), report.Count(len(zip.Files), "file"))
	return nil
}
