package lsp

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/engine"
	"schedlint/internal/game"
	"schedlint/internal/workspace/input"
	"schedlint/internal/workspace/settings"
	"schedlint/internal/workspace/watch"
)

// surroundings are what a pack's checks need from outside it, and look at again only when the disk changes.
type surroundings struct {
	watcher *watch.Watcher
	// neighbours are the mods of the opened folder. They are nil until a check needs them.
	neighbours []*contentpatcher.Mod
}

// prepare gives the options for a check of the pack, and starts to watch each file before the check reads it.
func (p *pack) prepare(c client, open documents) (engine.Options, error) {
	options, opened := p.server.options, c.folderAround(p.folder)
	options.Disk, options.Paths = absoluteDisk{editedDisk{open: open}}, []string{p.folder}
	options.Notify = func(text string) { p.server.log("%s", text) }

	diskChanged := p.diskChanged.Swap(false)
	if diskChanged {
		p.neighbours = nil
	}
	inputs := append(settingsPlaces(p.folder, opened), p.folder, options.Settings)
	defer func() { p.watch(inputs, diskChanged) }()
	job, err := engine.New(options)
	if err != nil {
		return options, err
	}
	if job.Settings.Installed {
		options.Paths = []string{opened}
	} else {
		options.With = slices.Concat(options.With, p.requiredNeighbours(opened, open))
	}
	inputs = slices.Concat(inputs, options.Paths, options.With, job.Settings.With, job.Settings.WithOptional, []string{job.Settings.Path, job.Settings.Baseline})
	options.GameData, err = p.server.openGame(gameChoice{job.Settings.Game, job.Settings.GameVersion.Text})
	return options, err
}

// settingsPlaces lists where a settings file may appear, from a pack up to the opened folder.
func settingsPlaces(folder, opened string) []string {
	places := []string{filepath.Join(folder, settings.FileName)}
	if above := filepath.Dir(folder); above != folder && idOf(opened).holds(idOf(above)) {
		places = append(places, settingsPlaces(above, opened)...)
	}
	return places
}

// requiredNeighbours finds the mods in the opened folder that the pack requires, such as its C# half.
// Without them, much of a large pack would be unverified.
func (p *pack) requiredNeighbours(opened string, open documents) []string {
	find := func(files fs.FS, folder string) []*contentpatcher.Mod {
		found, _ := contentpatcher.FindMods(files, filepath.ToSlash(folder), false) // a folder that we cannot read holds none
		return append([]*contentpatcher.Mod{}, found...)
	}
	if opened == p.folder {
		return nil
	}
	var paths []string
	for mods, i := find(overlay{os.DirFS(p.folder), p.folder, open}, p.folder), 0; i < len(mods); i++ {
		for _, need := range mods[i].Dependencies {
			isIt := func(mod *contentpatcher.Mod) bool { return strings.EqualFold(mod.ID, need.ID) }
			if !need.Required || strings.EqualFold(need.ID, contentpatcher.FrameworkID) || slices.ContainsFunc(mods, isIt) {
				continue
			}
			if p.neighbours == nil {
				p.neighbours = find(os.DirFS(opened), opened)
			}
			if at := slices.IndexFunc(p.neighbours, isIt); at >= 0 {
				mods, paths = append(mods, p.neighbours[at]), append(paths, filepath.FromSlash(p.neighbours[at].Path))
			}
		}
	}
	return paths
}

// watch notes what the check reads, and has any change to it on disk start another.
func (p *pack) watch(paths []string, diskChanged bool) {
	paths = slices.DeleteFunc(paths, func(path string) bool { return path == "" || path == engine.NoSettings })
	var ids []fileID
	for i, path := range paths {
		paths[i] = filepath.FromSlash(absoluteDisk{}.Display(input.Location(path)))
		ids = append(ids, idOf(paths[i]))
	}
	p.mu.Lock()
	isSame := slices.Equal(p.inputs, ids)
	p.inputs = ids
	p.mu.Unlock()
	if isSame && !diskChanged {
		return
	}

	var err error
	if p.watcher == nil {
		if p.watcher, err = watch.New(); err == nil {
			go p.listen(p.watcher)
		}
	}
	if err == nil {
		slices.Sort(paths)
		err = p.watcher.Add(slices.Compact(paths)...)
	}
	if err != nil {
		p.server.log("%v", err)
	}
}

func (p *pack) listen(watcher *watch.Watcher) {
	for watcher.Wait(p.server.ctx) == nil {
		p.recheck(onDisk)
	}
}

type gameChoice struct{ path, version string }

func (s *server) openGame(choice gameChoice) (game.Data, error) {
	s.mu.Lock()
	data := s.games[choice]
	s.mu.Unlock()
	if data != nil {
		return data, nil
	}
	data, err := engine.OpenGame(choice.path, choice.version)
	if err != nil {
		return nil, err
	}
	s.log("Game data: Stardew Valley %s, from %s", data.Version(), data.Source())
	s.mu.Lock()
	defer s.mu.Unlock()
	s.games[choice] = data
	return data, nil
}
