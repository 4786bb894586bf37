package journal

import (
	"slices"
	"testing"
)

func TestSmoke(t *testing.T) {
	dir := t.TempDir() + "/a/b"
	for i, inline := range []bool{true, false, true} {
		j, err := Open(dir, Options{Inline: inline})
		if err != nil || len(j.Last()) != 2*i {
			t.Fatal(err, j.Last())
		}
		j.Append("a\tb")
		j.Append("c")
		if err := j.Close(); err != nil {
			t.Fatal(err)
		}
	}
	if ids, _ := List(dir); !slices.Equal(ids, []int{1}) {
		t.Fatal(ids)
	}
}
