package web

import (
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"parlour/hw"
)

func TestOnlyItsOwnerWorksTheVirtualTableDuringFarPlay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDen(t)
		stranger := d.phone()
		isKeptOut := func() {
			t.Helper()
			for _, path := range []string{"/press?button=ok", "/lift?piece=1", "/drag", "/put", "/lay", "/learn", "/restore", "/fault", "/mend", "/choose"} {
				stranger.post(path, "", http.StatusForbidden, "only its owner")
			}
			for _, path := range []string{"/", "/events", "/choose", "/choose/links", KeyPath(""), KeyPath("THEKEX")} {
				stranger.get(path, http.StatusForbidden, "only its owner")
			}
			stranger.get("/watch", 200, "onlookers.js")
		}
		isKeptOut()
		d.invite("game=checkers&level=far")
		d.press(hw.OK, 0)
		d.port.enable("false")
		isKeptOut()
		d.owner().post("/choose", "game=touche", 200, "")
		letPass(time.Second)
		isKeptOut() // the far game is parked

		tablet := d.phone()
		tablet.get(KeyPath(tablesKey), 200, "virtual.js")
		tablet.post("/restore?game=checkers", "", 200, "pieces")
	})
}

func TestWithoutFarPlayAnybodyWorksTheVirtualTable(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDen(t)
		d.port.enable("false")
		d.phone().post("/lay?game=checkers", "", 200, "pieces")
	})
}
