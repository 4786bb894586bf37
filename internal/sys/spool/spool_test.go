package spool

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
)

func TestWritesArriveInOrder(t *testing.T) {
	var got, want strings.Builder
	w := New(&got, nil)
	for i := range 1000 {
		fmt.Fprintln(io.MultiWriter(w, &want), i)
	}
	if err := w.Close(); err != nil || got.String() != want.String() {
		t.Errorf("%d bytes of %d arrived: %v", got.Len(), want.Len(), err)
	}
}

func TestAReaderThatNeverReadsHoldsNobodyUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stuck, out := io.Pipe()
		defer stuck.Close()
		w, line := New(out, nil), make([]byte, 1000)
		for range 10_000 {
			w.Write(line)
		}
		synctest.Wait()
		if len(w.waiting) > maxWaiting+len(line) {
			t.Errorf("%d bytes are waiting", len(w.waiting))
		}
		if err := w.Close(); !errors.Is(err, errBehind) {
			t.Errorf("Close gives %v", err)
		}
	})
}
