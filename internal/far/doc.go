// Package far has no code of its own. Its tests put a host and a guest together, over a simulated network.
//
// Package host answers far players, package guest is one, and package links keeps their secrets. What they tell each
// other is in internal/play/far.
package far
