// Package sensors turns scans into clean changes.
//
// A sample is one sensor's raw value, and a scan is a sample of every sensor on a board. [Hall] and [Reeds] take scans.
// They report a lift at the first scan that shows it, and a landing once it has been steady for [Steady]. They also
// judge each sensor's health. [Button] does the same for a button. None of them reads a chip or a clock.
package sensors
