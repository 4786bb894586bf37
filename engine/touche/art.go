package touche

import "parlour/engine"

const goal = "Line up four pawns that show your colour."

var rules = []string{goal}

func art(engine.Position) []engine.Figure { return nil }
