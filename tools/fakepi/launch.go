//go:build linux && (amd64 || arm64)

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// secondStageEnv marks the second stage and carries the device nodes that it creates.
const secondStageEnv = "FAKEPI_NODES"

// launch starts argv in a mount namespace of its own, where the given nodes stand in /dev.
// It returns the descriptor on which the program's SPI and GPIO ioctls arrive.
func launch(argv, nodes []string) (*exec.Cmd, int, error) {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, 0, err
	}
	defer unix.Close(pair[0])
	theirs := os.NewFile(uintptr(pair[1]), "handover")

	cmd := exec.Command("/proc/self/exe", argv...)
	cmd.Env = append(os.Environ(), secondStageEnv+"="+strings.Join(nodes, ","))
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	cmd.ExtraFiles = []*os.File{theirs}
	cmd.SysProcAttr = &syscall.SysProcAttr{Unshareflags: unix.CLONE_NEWNS, Pdeathsig: unix.SIGKILL}
	err = cmd.Start()
	theirs.Close()
	if err != nil {
		return nil, 0, fmt.Errorf("%w (fakepi needs root)", err)
	}

	// The second stage sends the listener back over the socket.
	oob := make([]byte, unix.CmsgSpace(4))
	_, n, _, _, err := unix.Recvmsg(pair[0], make([]byte, 1), oob, unix.MSG_CMSG_CLOEXEC)
	if err != nil || n == 0 {
		return nil, 0, errors.New("the program did not start")
	}
	msgs, err := unix.ParseSocketControlMessage(oob[:n])
	if err != nil {
		return nil, 0, err
	}
	fds, err := unix.ParseUnixRights(&msgs[0])
	if err != nil {
		return nil, 0, err
	}
	return cmd, fds[0], nil
}

// runSecondStage runs in the copy of fakepi that launch starts. It creates the device nodes, diverts their ioctls,
// sends the listener back to launch, and becomes the program.
func runSecondStage(argv []string, nodes string) error {
	runtime.LockOSThread() // a seccomp filter belongs to one thread, which must be the one that calls exec
	path, err := exec.LookPath(argv[0])
	if err != nil {
		return err
	}
	if err := createDevices(strings.FieldsFunc(nodes, func(r rune) bool { return r == ',' })); err != nil {
		return fmt.Errorf("laying /dev: %w", err)
	}
	listener, err := divertIoctls()
	if err != nil {
		return fmt.Errorf("seccomp: %w", err)
	}
	const handover = 3 // the first of ExtraFiles
	if err := unix.Sendmsg(handover, []byte{0}, unix.UnixRights(listener), nil, 0); err != nil {
		return err
	}
	unix.Close(handover)
	os.Unsetenv(secondStageEnv)
	return unix.Exec(path, argv, os.Environ())
}

// createDevices replaces /dev with one that has the usual devices and an empty file for each node. It also sets the
// size of spidev's buffer in /sys.
func createDevices(nodes []string) error {
	// /sys/module is replaced in any case, so the new /dev is put together there first.
	const stage = "/sys/module"
	if err := unix.Mount("fakepi", stage, "tmpfs", 0, "mode=755"); err != nil {
		return err
	}
	for _, name := range []string{"null", "zero", "random", "urandom", "tty"} {
		to := filepath.Join(stage, name)
		if err := os.WriteFile(to, nil, 0o666); err != nil {
			return err
		}
		if err := unix.Mount("/dev/"+name, to, "", unix.MS_BIND, ""); err != nil {
			return err
		}
	}
	for _, name := range nodes {
		if err := os.WriteFile(filepath.Join(stage, name), nil, 0o660); err != nil {
			return err
		}
	}
	if err := unix.Mount(stage, "/dev", "", unix.MS_MOVE, ""); err != nil {
		return err
	}
	if err := unix.Mount("fakepi", stage, "tmpfs", 0, "mode=755"); err != nil {
		return err
	}
	if err := os.MkdirAll(stage+"/spidev/parameters", 0o755); err != nil {
		return err
	}
	return os.WriteFile(stage+"/spidev/parameters/bufsiz", fmt.Appendln(nil, spidevBufsiz), 0o444)
}

// divertIoctls sends every ioctl of the spidev and GPIO families to a listener, and returns that.
func divertIoctls() (int, error) {
	const (
		load = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS
		is   = unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K
		ret  = unix.BPF_RET | unix.BPF_K
	)
	filter := []unix.SockFilter{
		{Code: load, K: 0}, // the call's number
		{Code: is, K: unix.SYS_IOCTL, Jf: 4},
		{Code: load, K: 24}, // its second argument
		{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: 0xff00}, // the family
		{Code: is, K: spiFamily << 8, Jt: 2},
		{Code: is, K: gpioFamily << 8, Jt: 1},
		{Code: ret, K: unix.SECCOMP_RET_ALLOW},
		{Code: ret, K: unix.SECCOMP_RET_USER_NOTIF},
	}
	prog := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return 0, err
	}
	// Without WAIT_KILLABLE_RECV, the Go runtime's own signals would make a transfer happen twice.
	flags := unix.SECCOMP_FILTER_FLAG_NEW_LISTENER | unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV
	fd, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, uintptr(flags), uintptr(unsafe.Pointer(&prog)))
	if errno != 0 {
		return 0, errno
	}
	return int(fd), nil
}
