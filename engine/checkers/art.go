package checkers

import "parlour/engine"

const goal = "Leave the other side with no move."

var rules = []string{goal}

func art(engine.Position) []engine.Figure { return nil }
