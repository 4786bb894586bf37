package tousel

import "parlour/engine"

const goal = "Bring a Relief Guard to your Sentry Box, and your Post Guard to your Barracks."

var rules = []string{goal}

func art(engine.Position) []engine.Figure { return nil }
