package web

import "parlour/hw"

// A fault's own message is for whoever looks after the table. It may hold paths, commands and lines of the
// configuration. So onlookers never get any of it, but a sentence from here that says what the fault means for play.

var publicByArea = map[hw.Area]string{
	hw.HallArea:     "the small board does not work",
	hw.ReedArea:     "the large board does not work",
	hw.LightsArea:   "some of the lights do not work",
	hw.StorageArea:  "moves are not being saved, so do not switch the table off",
	hw.PowerArea:    "the table's power supply is weak",
	hw.ControlArea:  "a button, the buzzer or the voice does not work",
	hw.SettingsArea: "the table's settings need attention, but play is not affected",
}

// forOnlookers returns faults with their public messages.
func forOnlookers(faults []hw.Fault) (public []hw.Fault) {
	for _, f := range faults {
		switch text, known := publicByArea[f.Area]; {
		case f.Device == hw.Sensor:
			f.Message = f.Part + ": this sensor is faulty"
		case known:
			f.Message = text
		default:
			f.Message = "the table is not working as it should"
		}
		f.Message += ": please tell its owner"
		public = append(public, f)
	}
	return public
}
