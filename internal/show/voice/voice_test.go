package voice

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestStaleSentencesAreDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var heard []string
		start := time.Now()
		v := New(func(ctx context.Context, text string) error {
			select {
			case <-ctx.Done():
			case <-time.After(3 * time.Second):
			}
			heard = append(heard, fmt.Sprint(text, " until ", time.Since(start)))
			return ctx.Err()
		})
		v.SetSentences([]string{"long", "never"})
		time.Sleep(time.Second)
		v.SetSentences([]string{"next"})
		time.Sleep(2 * time.Second)
		v.SetSentences([]string{"next", "last"})
		time.Sleep(time.Minute)
		v.Close()
		if !slices.Equal(heard, []string{"long until 2.2s", "next until 5.2s", "last until 8.2s"}) || v.Fault() != nil {
			t.Errorf("heard %q, with fault %v", heard, v.Fault())
		}
	})
}

func TestAVoiceThatFailsIsAFaultUntilItSpeaks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := New(func(ctx context.Context, text string) error {
			if text == "hang" {
				<-ctx.Done()
			}
			return map[string]error{"fail": errors.New("no\nsound")}[text]
		})
		defer v.Close()
		for _, step := range [][2]string{{"hang", "had not finished"}, {"fine", ""}, {"fail", "voice: no sound, so play goes on"}, {"fine", ""}} {
			for range 1000 { // however often it is told, it never keeps its caller waiting
				v.SetSentences(step[:1])
			}
			time.Sleep(time.Minute)
			if f := v.Fault(); (f == nil) != (step[1] == "") || f != nil && !strings.Contains(f.Message, step[1]) {
				t.Errorf("%s: %v", step[0], f)
			}
		}
	})
}

func TestAProgramGetsTextAsText(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), "Heard It"), "-v $(Touché); `x` 'y'"
	if err := Program("tee", path)(t.Context(), text); err != nil {
		t.Fatal(err)
	}
	if heard, _ := os.ReadFile(path); string(heard) != text+"\n" {
		t.Errorf("it heard %q", heard)
	}
}

func TestAProgramsFailures(t *testing.T) {
	for want, argv := range map[string][]string{
		"install it":        {"no-such-voice"},
		`said "no speaker"`: {"sh", "-c", "echo first >&2; echo no speaker >&2; exit 1"},
		"error: no card":    {"sh", "-c", "echo error: no card >&2"},
	} {
		if f := faultOf(Program(argv[0], argv[1:]...)(t.Context(), "text"), nil); f == nil || !strings.Contains(f.Message, want) {
			t.Errorf("%q: %v", argv, f)
		}
	}
}
