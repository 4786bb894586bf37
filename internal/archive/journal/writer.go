package journal

import (
	"slices"
	"time"
)

// This file is the writer: the goroutine that waits for the disk, so that the journal's caller need not.

// run is the writer. It saves whenever it is woken, and after a failure tries again every retryEvery, until Close.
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

// finish makes a last try at anything unsaved, and unlocks the folder.
func (j *Journal) finish() {
	if g, _ := j.next(); g != nil {
		j.catchUp()
	}
	j.store.disk.release()
	close(j.done)
}

// catchUp saves everything in the queue, and updates the journal's error. It reports false if it should be called
// again.
func (j *Journal) catchUp() bool {
	err := j.saveAll()
	if err == nil && !j.idle() { // see whether an earlier error has cleared, or games have turned up
		if err = j.check(); err == nil {
			err = j.store.disk.syncNewFolders()
		}
	}
	j.mu.Lock()
	j.err = j.explain(err)
	j.mu.Unlock()
	return j.idle()
}

// idle reports whether there is nothing to save, to try again or to look for.
func (j *Journal) idle() bool {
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
		if err := j.store.save(&g.file, j.waitingBeside(g), records); err != nil {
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

// markSaved notes that the write at the head of the queue is done.
func (j *Journal) markSaved(g *game, records int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.unsaved -= records - g.saved
	g.saved = records
	g.waitingBeside = nil
	if j.queue[0].records == records { // otherwise more records came during the write, and the request stays
		j.queue = slices.Delete(j.queue, 0, 1)
	}
}

// followFolder copies the open games into the folder if it has been replaced, as when a disk is mounted on it.
func (j *Journal) followFolder() error {
	if err := j.store.attach(); err != nil {
		return err
	}
	for g, saved := j.leftBehind(); g != nil; g, saved = j.leftBehind() {
		if err := j.store.save(&g.file, j.waitingBeside(g), saved); err != nil {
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
		if g.saved > 0 && !j.store.holds(g.file) {
			return g, g.records[:g.saved]
		}
	}
	return nil, nil
}

// waitingBeside lists the numbers of the other games that a new file's first line must name. They include any that may
// be unfinished but were never handed to the caller, so that the next start still finds those.
func (j *Journal) waitingBeside(g *game) (ids []int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, other := range slices.Concat(g.waitingBeside, j.open) {
		if other != g && j.store.holds(other.file) {
			ids = append(ids, other.file.id)
		}
	}
	for _, f := range j.store.candidates {
		if !slices.Contains(j.handedOver, origin{j.store.generation, f.ID}) {
			ids = append(ids, f.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// check locks the folder and looks for games to resume. It returns whatever prevents that, or would prevent saving. It
// waits for no sync.
func (j *Journal) check() error {
	if err := j.store.attach(); err != nil {
		return err
	}
	if err := j.seek(); err != nil {
		return err
	}
	return j.store.disk.writable()
}

// seek looks for games that may be unfinished, for Late to hand over. If the folder has none, it looks again next time,
// because that may be the bare mount point of a disk that comes later.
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
	if len(games) == 0 || !j.seeking { // a game may have begun during the reading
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
