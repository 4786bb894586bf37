// Package engine is the vocabulary that all games share. Each game is a
// sub-package that fills in a [Game]; package games lists them.
//
//   - A cell is one square of the grid, with one sensor and one light.
//   - A spot is a place where pieces stand. It is one cell, except in
//     Backgammon, where a point has five.
//   - A position is the state of a game between two moves.
//   - A picture is what sensors can see of a position: no colours, no stacks.
//   - A step takes one piece from one spot to another.
//   - A route is the steps that the mover plays.
//   - A chore is a step that follows from the route, such as lifting a captured
//     piece.
//   - A move is a whole turn: the route and its chores.
//   - A play is a step of the route. With the Indicator, each arrow makes one.
//   - A spin is the two arrows of the Indicator, which stands in for dice.
//   - A stage is a turn with the Indicator that is partly played.
//   - An attempt is a piece lifted or moved in a way that no legal move allows.
//   - A reason is the code of the rule that forbids an attempt.
//
// Nothing here has a clock, a goroutine or I/O, and positions never change.
package engine
