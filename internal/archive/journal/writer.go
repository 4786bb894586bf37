package journal

import (
	"slices"
	"time"
)

// This file is the writer, which alone waits for the disk.

func (j *Journal) run() {
	defer j.finish()
	for {
		var retry <-chan time.Time
		if !j.catchUp() {
			retry = time.After(retryEvery)
		}
		select {
		case <-j.wake:
		case <-retry:
		case <-j.stop:
			return
		}
	}
}

func (j *Journal) finish() {
	if g, _ := j.next(); g != nil {
		j.catchUp()
	}
	j.store.disk.release()
	close(j.done)
}

// catchUp saves everything that is waiting, and reports whether there is nothing
// to try again.
func (j *Journal) catchUp() bool {
	err := j.saveAll()
	if err == nil && !j.atRest() {
		if err = j.check(); err == nil {
			err = j.store.disk.settle()
		}
	}
	j.mu.Lock()
	j.err = j.explain(err)
	j.mu.Unlock()
	return j.atRest()
}

func (j *Journal) atRest() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.err == nil && !j.seeking && len(j.queue) == 0
}

// saveAll works through the queue in its order, so that a power cut never keeps a later
// change to one game and loses an earlier change to another.
func (j *Journal) saveAll() error {
	for g, records := j.next(); g != nil; g, records = j.next() {
		if err := j.followFolder(); err != nil {
			return err
		}
		if err := j.store.save(&g.place, j.waitingBeside(g), records); err != nil {
			return err
		}
		j.markSaved(g, len(records))
	}
	return nil
}

// next returns the game at the head of the queue, or nil, and the records due in its file.
func (j *Journal) next() (*game, []string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if len(j.queue) == 0 {
		return nil, nil
	}
	head := j.queue[0]
	return head.game, head.game.records[:head.records]
}

func (j *Journal) markSaved(g *game, records int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.unsaved -= records - g.saved
	g.saved, g.beside = records, nil
	if j.queue[0].records == records { // or more have come meanwhile
		j.queue = slices.Delete(j.queue, 0, 1)
	}
}

// followFolder copies the open games into a folder that has replaced theirs.
func (j *Journal) followFolder() error {
	if err := j.store.attach(); err != nil {
		return err
	}
	for g, saved := j.leftBehind(); g != nil; g, saved = j.leftBehind() {
		if err := j.store.save(&g.place, j.waitingBeside(g), saved); err != nil {
			return err
		}
	}
	return nil
}

// leftBehind returns an open game whose file is in another folder, or nil, and what that file held.
func (j *Journal) leftBehind() (*game, []string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, g := range j.open {
		if g.saved > 0 && !j.store.holds(g.place) {
			return g, g.records[:g.saved]
		}
	}
	return nil, nil
}

// waitingBeside lists the numbers of the other games that a new file must name. Those
// that the caller was never given are among them, so that the next start finds them.
func (j *Journal) waitingBeside(g *game) (ids []int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, other := range slices.Concat(g.beside, j.open) {
		if other != g && j.store.holds(other.place) {
			ids = append(ids, other.place.id)
		}
	}
	for _, f := range j.store.candidates {
		if !slices.Contains(j.given, origin{j.store.claims, f.ID}) {
			ids = append(ids, f.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// check takes the folder, looks for games to resume, and says what stands in the
// way of that or of saving. It waits for no sync.
func (j *Journal) check() error {
	if err := j.store.attach(); err != nil {
		return err
	}
	if err := j.seek(); err != nil {
		return err
	}
	return j.store.disk.writable()
}

// seek offers the games that may be unfinished to Late. It goes on looking in a folder
// that has none, because that may be the bare mount point of a disk that comes later.
func (j *Journal) seek() error {
	j.mu.Lock()
	seeking := j.seeking
	j.mu.Unlock()
	if !seeking {
		return nil
	}
	games, err := j.store.readCandidates(j.valid)

	j.mu.Lock()
	defer j.mu.Unlock()
	if len(games) == 0 || !j.seeking {
		return err
	}
	j.seeking = false
	for _, g := range games {
		j.enqueue(g)
		j.unsaved += len(g.records)
		if len(g.records) > 0 {
			j.late = append(j.late, g)
		}
	}
	return nil
}
