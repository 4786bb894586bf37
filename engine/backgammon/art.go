package backgammon

import "parlour/engine"

const goal = "Bring your fifteen men home and bear them off first."

var rules = []string{goal}

func art(engine.Position) []engine.Figure { return nil }
