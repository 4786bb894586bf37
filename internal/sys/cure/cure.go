// Package cure holds the advice in messages that needs a shell, and what the owner of a flashed card can do instead.
//
// A message is written with these constants, and is right as it stands for the package and the command line. A card's
// pages pass it through WithoutShell.
package cure

import (
	"regexp"
	"strings"
	"sync"
)

// The cures that need a shell. Those with %s are formats.
const (
	EnableBus       = "add %s to /boot/firmware/config.txt and reboot"
	EnlargeBuffer   = "add spidev.bufsiz=32768 to /boot/firmware/cmdline.txt and reboot"
	JoinGroup       = "add this user to the group %s"
	AskKernel       = "see dmesg for the kernel's reason"
	FreePin         = "find its user with gpioinfo, and stop that program or remove that overlay"
	StopDaemon      = "if that is the daemon, stop it with: sudo systemctl stop parlour"
	Reload          = "When it is mended: sudo systemctl reload parlour"
	ChooseConfig    = "give --config a TOML file that this user may read"
	GiveFile        = "give the file to the user that runs parlour"
	ShowKeys        = "parlour config show prints them all"
	Recalibrate     = "delete it, or make a new one with parlour diag walk"
	InstallVoice    = "install it, or correct the program under [voice] in the configuration"
	CheckVoice      = "check the loudspeaker and [voice] in the configuration"
	StopOther       = "stop it (sudo systemctl stop parlour), or give this one its own --data DIR"
	MountListedDisk = "connect it and run sudo mount -a, or else remove its line from that file"
	MountDisk       = "mount its disk or make it a folder, or choose another with --data DIR"
	Remount         = "remount the disk for writing; an SD card that turns read-only by itself is worn out"
	GiveFolder      = "give %s to the user that runs parlour, or choose another with --data DIR"
	FreeSpace       = "free some space on the disk"
	FreeFarPort     = "stop the program that has the port, or set listen under [far] to another"
)

const (
	switchOffAndOn = "switch the table off and on"
	replaceCard    = "download a backup, and restore it on a newly flashed card"
	checkWiring    = "choose the table's build in the set-up, or correct its wiring there"
)

// onACard is what takes the place of each.
var onACard = map[string]string{
	EnableBus:       checkWiring,
	EnlargeBuffer:   "put fewer LEDs on that bus, in the set-up's wiring",
	JoinGroup:       switchOffAndOn,
	AskKernel:       "run the check in the set-up",
	FreePin:         checkWiring,
	StopDaemon:      switchOffAndOn,
	Reload:          "To write them afresh, save the settings on this page, and use the wiring that the set-up shows under Another wiring",
	ChooseConfig:    checkWiring,
	GiveFile:        replaceCard,
	ShowKeys:        "the manual lists them all",
	Recalibrate:     "make a new one with the walk in the set-up",
	InstallVoice:    "install an update, or say in the set-up that the table has no loudspeaker",
	CheckVoice:      "check the loudspeaker, or say in the set-up that the table has none",
	StopOther:       switchOffAndOn,
	MountListedDisk: replaceCard,
	MountDisk:       replaceCard,
	Remount:         "the SD card is worn out, so " + replaceCard,
	GiveFolder:      replaceCard,
	FreeSpace:       "download a backup, and restore it on a larger card",
	FreeFarPort:     "set listen under [far] to another port, in the set-up's wiring",
}

// replacements is onACard with a pattern for each cure, in which %s stands for a few words or a line of config.txt.
var replacements = sync.OnceValue(func() map[*regexp.Regexp]string {
	patterns := map[*regexp.Regexp]string{}
	for cure, instead := range onACard {
		patterns[regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(cure), "%s", `[\w= -]+`))] = instead
	}
	return patterns
})

// WithoutShell rewrites a message for the owner of a flashed card.
func WithoutShell(message string) string {
	for pattern, instead := range replacements() {
		message = pattern.ReplaceAllLiteralString(message, instead)
	}
	return message
}
