package military

import "parlour/engine"

const goal = "Leave the other army with no move."

var rules = []string{goal}

func art(engine.Position) []engine.Figure { return nil }
