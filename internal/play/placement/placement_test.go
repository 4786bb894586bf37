package placement

import (
	"testing"

	"parlour/engine"
	"parlour/engine/games"
	"parlour/hw"
)

func TestMatsOnTheReferenceTable(t *testing.T) {
	for name, corner := range map[string]string{
		"touche": "hall:a1", "checkers": "reed:c2", "military": "reed:a1", "bunkerhill": "reed:d2", "backgammon": "reed:a1", "tousel": "reed:b1",
	} {
		g, _ := games.Find(name)
		mat, err := Fit(g, [2]hw.Size{{Files: 5, Ranks: 5}, {Files: 13, Ranks: 10}})
		if err != nil || mat.Sensor(engine.Cell{}).String() != corner {
			t.Errorf("%s has its a1 on %v: %v", name, mat.Corner, err)
		}
		mat.Turned = true
		for _, cells := range g.Board.Spots {
			if back, on := mat.Cell(mat.Sensor(cells[0])); !on || back != cells[0] {
				t.Errorf("%s, turned: %v comes back as %v", name, cells[0], back)
			}
		}
	}
}

func TestAGameRunsOnAnyBoardThatCanFeelIt(t *testing.T) {
	big := hw.Size{Files: 10, Ranks: 10}
	checkers, _ := games.Find("checkers")
	if mat, err := Fit(checkers, [2]hw.Size{hw.Hall: big}); err != nil || mat.Corner.String() != "hall:b2" {
		t.Errorf("with no reeds, Checkers has its a1 on %v: %v", mat.Corner, err)
	}
	if mat, err := Fit(checkers, [2]hw.Size{big, big}); err != nil || mat.Corner.Board != hw.Reed {
		t.Errorf("with both boards, Checkers has its a1 on %v: %v", mat.Corner, err)
	}
	touche, _ := games.Find("touche")
	if mat, err := Fit(touche, [2]hw.Size{hw.Reed: big}); err != nil || !mat.Blind || mat.AsFelt().Board.Shapes || !touche.Board.Shapes {
		t.Errorf("on reeds, Touché is %+v: %v", mat, err)
	}
	if mat, err := Fit(touche, [2]hw.Size{big, big}); err != nil || mat.Corner.Board != hw.Hall || mat.Blind {
		t.Errorf("with both boards, Touché is %+v: %v", mat, err)
	}
}
