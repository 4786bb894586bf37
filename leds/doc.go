// Package leds turns what the table has to say into light.
//
//   - A scene says what is to be shown, for as long as nothing happens.
//   - A rhythm is how one light of a scene varies. Only a piece's colour
//     is shown by hue alone, and nothing flashes more than three times a second.
//   - A frame is a scene at one moment: a colour for every LED.
//   - An output sends frames down the chains, within the current limit.
package leds
