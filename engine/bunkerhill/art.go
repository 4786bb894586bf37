package bunkerhill

import "parlour/engine"

const goal = "The Soldiers must fill the Fortress, and the Officers must stop them."

var rules = []string{goal}

func art(engine.Position) []engine.Figure { return nil }
