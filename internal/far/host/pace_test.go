package host_test

import (
	"crypto/rand"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestStrangersTakeTurnsAndSeatsDoNot(t *testing.T) {
	tb, north, east := tousel(t)
	for tb.request("GET", "state", east, "").status == http.StatusOK { // until east has asked too often
	}
	synctest.Test(t, func(t *testing.T) {
		paced := tb.host.PaceStrangers(http.NotFoundHandler())
		ask := func(secret string) {
			r := httptest.NewRequest("GET", "/far/", nil)
			r.Header.Set("Authorization", "Bearer "+secret)
			paced(httptest.NewRecorder(), r)
		}
		began := time.Now()
		var flood sync.WaitGroup
		for n := range 192 {
			flood.Go(func() { ask([]string{"", rand.Text(), east}[n%3]) })
		}
		synctest.Wait()
		if ask(north); time.Since(began) > 0 {
			t.Errorf("a seat has waited for %v", time.Since(began))
		}
		if flood.Wait(); time.Since(began) != 191*5*time.Millisecond {
			t.Errorf("the flood was answered in %v", time.Since(began))
		}
	})
}
