package hw

// Fault is a part that does not work.
type Fault struct {
	Area    Area
	Part    string // such as "adc", "files", "spidev0.1" or "reed:c4"
	Message string // the cause and the cure
	Kind    string // one word, such as "absent", "stuck" or "noisy"; may be empty

	Device Device
	Cell   Cell // set only if the Device is a Sensor
}

// Noisy is the Kind of a sensor that changes by itself.
const Noisy = "noisy"

// Device is the sort of part that is at fault, so that callers need not parse its name.
type Device uint8

// The devices. The zero Device is any other sort of part.
const (
	Sensor Device = iota + 1
	Chip
	Bus
	Supply
)

func (f Fault) Error() string { return f.Message }

// Area says where to look for a fault. Its number is the count of blinks on the
// ring.
type Area uint8

// The areas.
const (
	HallArea     Area = iota + 1 // the whole Hall board
	ReedArea                     // the whole reed board
	LightsArea                   // an LED chain
	StorageArea                  // the folder of games
	PowerArea                    // the Pi's supply
	SensorArea                   // a single cell
	ControlArea                  // a button or the buzzer
	SettingsArea                 // the configuration or the settings
)
