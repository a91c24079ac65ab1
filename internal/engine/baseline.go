package engine

import (
	"context"

	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/result"
	"schedlint/internal/view/explain"
	"schedlint/internal/workspace/suppress"
)

// An author has the game's files and CI does not, and one baseline must serve both.
// Where that matters, the check runs again on the catalogue.

func (m *Mods) gameData() suppress.GameData {
	if explain.HasScripts(m.Input.Game) {
		return suppress.GameFiles
	}
	return suppress.Catalogue
}

// applyBaseline takes what a baseline accepts out of a result, and counts the entries that matched nothing.
func (m *Mods) applyBaseline(ctx context.Context, baseline *suppress.Baseline, r *result.Result) (stale int, err error) {
	with := m.gameData()
	stale = baseline.Hide(r, with)
	if with == suppress.Catalogue || baseline.Game != suppress.Catalogue || len(r.Findings) == 0 {
		return stale, nil
	}
	onCatalogue, err := m.checkOnCatalogue(ctx)
	if err != nil {
		return 0, err
	}
	baseline.Hide(onCatalogue, suppress.Catalogue)
	suppress.LowerUnlisted(r, onCatalogue)
	return stale, nil
}

func (m *Mods) checkOnCatalogue(ctx context.Context) (r *result.Result, err error) {
	j := *m.job
	j.Options.Calendars = false
	err = m.Run(ctx, func(in merge.Input) error {
		in.Game = game.Builtin(in.Game.Version())
		if r, _, err = j.runRules(in); err == nil {
			suppress.Apply(r, j.levels())
		}
		return err
	})
	return r, err
}

// NewBaseline lists every finding of a check of the job's mods.
func (j *Job) NewBaseline(ctx context.Context, r *result.Result) (*suppress.Baseline, error) {
	mods, err := j.within(j.scopes[len(j.scopes)-1]).Open(ctx)
	if err != nil {
		return nil, err
	}
	defer mods.Close()
	var onCatalogue *result.Result
	if mods.gameData() == suppress.GameFiles {
		if onCatalogue, err = mods.checkOnCatalogue(ctx); err != nil {
			return nil, err
		}
	}
	return suppress.NewBaseline(r, onCatalogue), nil
}
