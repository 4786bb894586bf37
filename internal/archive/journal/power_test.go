package journal

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// evening is the records of three games, in order.
var evening = []string{
	"start\tone", "spin\t3-1", "move\t8/5 6/5", "end\twhite",
	"start\ttwo", "end\tnone",
	"start\tthree", "move\t11-15", "back", "move\t9-14",
}

func mustOpen(t testing.TB, d disk) *Journal {
	t.Helper()
	j, err := open(d, "/games", Options{Inline: true})
	if err != nil {
		t.Fatal(err)
	}
	return j
}

// play adds records to the newest game. A start closes that, and begins another.
func play(j *Journal, records ...string) {
	for _, r := range records {
		j.mu.Lock()
		key := 0
		if len(j.open) > 0 {
			key = j.open[len(j.open)-1].key
		}
		j.mu.Unlock()
		if key == 0 || strings.HasPrefix(r, "start") {
			j.Begin(key+1, nil, r)
		} else {
			j.Append(key, r)
		}
	}
}

// newest is the records of the last of some games, or nil.
func newest(games []Game) []string {
	if len(games) == 0 {
		return nil
	}
	return games[len(games)-1].Records
}

// stored returns the sound records of all games, oldest first.
func (c *card) stored() []string {
	var all []string
	names, _ := c.names()
	for _, name := range names {
		if name == fileName(numberIn(name)) {
			records, _ := decode(c.files[name].data)
			all = append(all, records...)
		}
	}
	return all
}

// asides returns the contents of the files that were set aside.
func (c *card) asides() [][]byte {
	var all [][]byte
	for name, n := range c.files {
		if strings.Contains(name, "damaged") {
			all = append(all, n.data)
		}
	}
	return all
}

func (c *card) holds(data []byte) bool {
	for _, n := range c.files {
		if bytes.Equal(n.data, data) {
			return true
		}
	}
	return false
}

func isPrefix(a, b []string) bool { return len(a) <= len(b) && slices.Equal(a, b[:len(a)]) }

// playThroughCuts plays the rest of the evening on c. Before each write, and at
// the end, it cuts the power on a copy in every way: what was reported as saved
// must be there, and the evening must go on to its end. Write number failing fails.
func playThroughCuts(t *testing.T, c *card, failing, depth int) {
	shown := 0
	cutPower := func() {
		for _, f := range fates {
			after := c.cut(f)
			if got := after.stored(); len(got) < shown || !isPrefix(got, evening) {
				t.Fatalf("failing write %d, cut at %d, %s: %d records were shown, and the card has %q", failing, c.writes, f.name, shown, got)
			}
			if depth > 0 {
				playThroughCuts(t, after, 0, depth-1)
			}
		}
	}
	shown = len(c.stored())
	c.fault = func(write int) error {
		cutPower()
		if write == failing {
			return syscall.EIO
		}
		return nil
	}
	j := mustOpen(t, c)
	if got := c.stored(); !slices.Equal(newest(j.Found()), got[len(got)-len(newest(j.Found())):]) {
		t.Fatalf("resumed %q of %q", newest(j.Found()), got)
	}
	for i := shown; i < len(evening); i++ {
		play(j, evening[i])
		unsaved, _ := j.Status()
		shown = i + 1 - unsaved
	}
	if err := j.Close(); err != nil {
		t.Fatal(err)
	}
	shown = len(evening)
	cutPower()
}

func TestPowerCutAtEveryWriteAndAgainAfterIt(t *testing.T) {
	playThroughCuts(t, newCard(), 0, 1)
}

func TestPowerCutAfterEveryFailedWrite(t *testing.T) {
	count := newCard()
	play(mustOpen(t, count), evening...)
	for failing := 1; failing <= count.writes; failing++ {
		playThroughCuts(t, newCard(), failing, 0)
	}
}

func TestPowerCutWhileSettingAside(t *testing.T) {
	whole, _ := encode(1, evening[:4])
	for _, at := range []int{3, len(whole) - 20} {
		damaged := slices.Clone(whole)
		damaged[at] ^= 1
		good, _ := decode(damaged)
		c := cardWith(damaged)
		c.fault = func(write int) error {
			for _, f := range fates {
				after := c.cut(f)
				if got := newest(mustOpen(t, after).Found()); !slices.Equal(got, good) || len(after.asides()) != 1 || !after.holds(damaged) {
					t.Errorf("cut at write %d, %s: resumed %q and set aside %q", write, f.name, got, after.asides())
				}
			}
			return nil
		}
		mustOpen(t, c)
	}
}

func TestWhatAKilledDaemonWroteIsDurableOnceResumed(t *testing.T) {
	data, _ := encode(1, evening[:3])
	c := newCard()
	c.files[fileName(1)] = &inode{data: data}
	resumed := newest(mustOpen(t, c).Found())
	if got := c.cut(fates[0]).stored(); len(got) != 3 || !slices.Equal(got, resumed) {
		t.Errorf("resumed %q, but only %q is durable", resumed, got)
	}
}

// resume opens a folder whose game has this file, and plays on. It returns the
// records that were resumed and the files that were set aside.
func resume(t testing.TB, data []byte) ([]string, [][]byte) {
	t.Helper()
	c := cardWith(data)
	j := mustOpen(t, c)
	play(j, "next")
	want := append(slices.Clone(newest(j.Found())), "next")
	if got := newest(mustOpen(t, c.cut(fates[0])).Found()); !slices.Equal(got, want) {
		t.Fatalf("after %q: played on to %q, want %q", data, got, want)
	}
	return newest(j.Found()), c.asides()
}

func TestCutAtEveryByte(t *testing.T) {
	whole, _ := encode(1, evening)
	for n := range len(whole) {
		lines := bytes.Count(whole[:n+1], []byte("\n")) // a line needs no newline
		got, asides := resume(t, whole[:n])
		if want := evening[:max(lines-1, 0)]; !slices.Equal(got, want) {
			t.Errorf("cut at %d: resumed %q, want %q", n, got, want)
		}
		if len(got) > 0 && len(asides) > 0 {
			t.Errorf("cut at %d: a torn line was taken for damage", n)
		}
	}
}

func TestBlankedTailIsDamage(t *testing.T) {
	whole, _ := encode(1, evening)
	lines := slices.Collect(bytes.Lines(whole))
	twoRecords := len(lines[len(lines)-1]) + len(lines[len(lines)-2])
	for _, blank := range []byte{0, 0xFF} {
		for from := len(lines[0]); from <= len(whole)-twoRecords; from++ {
			damaged := slices.Concat(whole[:from], bytes.Repeat([]byte{blank}, len(whole)-from))
			got, asides := resume(t, damaged)
			if _, err := decode(damaged); err == nil || !isPrefix(got, evening) || len(asides) != 1 || !bytes.Equal(asides[0], damaged) {
				t.Fatalf("%#x from byte %d: %v; resumed %q, and set aside %q", blank, from, err, got, asides)
			}
		}
	}
}

func TestTornWriteIsNoDamage(t *testing.T) {
	whole, _ := encode(1, evening)
	for _, tail := range []string{
		strings.Repeat("\x00", shortestLine),
		"spin\t3\x00\x00\x00\x00",
		"end\tnone\ta long reason, cut within the last letter of Touch\xc3",
	} {
		if got, asides := resume(t, append(slices.Clip(whole), tail...)); !slices.Equal(got, evening) || asides != nil {
			t.Errorf("%q: resumed %q, and set aside %q", tail, got, asides)
		}
	}
}

func TestChangeEveryByte(t *testing.T) {
	whole, _ := encode(1, evening)
	for at, was := range whole {
		others := []byte{0, '\n', '\r', '\t', ' ', ^was}
		for bit := range 8 {
			others = append(others, was^1<<bit)
		}
		for _, other := range others {
			damaged := slices.Clone(whole)
			damaged[at] = other
			got, asides := resume(t, damaged)
			if harmless := other == was || at == len(whole)-1; harmless && slices.Equal(got, evening) {
				continue
			}
			want := evening[:max(bytes.Count(whole[:at], []byte("\n"))-1, 0)]
			if !slices.Equal(got, want) || len(asides) != 1 || !bytes.Equal(asides[0], damaged) {
				t.Fatalf("byte %d as %q: resumed %q, want %q; set aside %q", at, other, got, want, asides)
			}
		}
	}
}

func TestLinesOutOfPlace(t *testing.T) {
	lines := func(id int) [][]byte {
		data, _ := encode(id, evening[:4])
		return slices.Collect(bytes.Lines(data))
	}
	l, foreign := lines(1), lines(2)
	for name, file := range map[string][][]byte{
		"dropped": {l[0], l[1], l[3], l[4]},
		"swapped": {l[0], l[1], l[3], l[2], l[4]},
		"doubled": {l[0], l[1], l[1], l[2]},
		"foreign": {l[0], l[1], foreign[2], l[3]},
	} {
		if got, asides := resume(t, slices.Concat(file...)); !slices.Equal(got, evening[:1]) || len(asides) != 1 {
			t.Errorf("%s: resumed %q, and set aside %d files", name, got, len(asides))
		}
	}
}

func TestJournalSavedAsUTF16IsSetAside(t *testing.T) {
	whole, _ := encode(1, evening)
	wide := []byte{0xFF, 0xFE}
	for _, b := range whole {
		wide = append(wide, b, 0)
	}
	if got, asides := resume(t, wide); len(got) != 0 || len(asides) != 1 {
		t.Errorf("resumed %q, and set aside %d files", got, len(asides))
	}
}

func FuzzResume(f *testing.F) {
	whole, _ := encode(1, evening)
	f.Add(whole)
	f.Add(whole[:len(whole)-4])
	f.Add(bytes.ReplaceAll(whole, []byte("\n"), []byte("\r\n\n")))
	newer, _ := checksum(0).encode([]string{fmt.Sprintf(header, version+1)})
	f.Add(newer)
	older, _ := checksum(0).encode(append([]string{fmt.Sprintf(header+" game 1", 1)}, evening...))
	f.Add(older)
	f.Add(append([]byte(byteOrderMark), whole...))
	f.Fuzz(func(t *testing.T, data []byte) {
		got, _ := resume(t, data)
		c := cardWith(data)
		play(mustOpen(t, c), "next")
		if _, err := decode(data); (err != nil || len(got) == 0) && !c.holds(data) {
			t.Error("a file that was not understood has been overwritten")
		}
	})
}
