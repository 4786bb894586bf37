# shellcheck shell=bash
# Debian's systems for the guests of boot-test. They are kept in $cache, since
# they take minutes to make and do not depend on Parlour.

: "${cache:?}" "${suite:?}"

mirror() {
	# shellcheck disable=SC2016 # apt's own variable
	local uri=${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)}
	[ -n "$uri" ] || fail "apt knows no Debian mirror: run apt-get update, or set MIRROR"
	echo "$uri"
}

# pc_root makes $cache/pc, a Debian system with systemd and a kernel.
pc_root() {
	local root=$cache/pc uri
	[ ! -e "$root.done" ] || return 0
	uri=$(mirror)
	rm -rf "$root"
	debootstrap --arch amd64 --variant minbase "$suite" "$root" "$uri"
	printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d" # start nothing on the host
	DEBIAN_FRONTEND=noninteractive chroot "$root" apt-get install -qy --no-install-recommends -o Dpkg::Options::=--force-unsafe-io \
		adduser avahi-daemon busybox-static curl dbus espeak-ng linux-image-amd64 overlayroot procps systemd-sysv udev zstd
	chroot "$root" apt-get clean
	rm "$root/usr/sbin/policy-rc.d"
	echo table >"$root/etc/hostname"
	touch "$root.done"
}

# pi_root makes $cache/pi: arm64 packages, only unpacked, which needs no emulator.
pi_root() {
	local root=$cache/pi state=$cache/pi.apt uri deb
	[ ! -e "$root.done" ] || return 0
	uri=$(mirror)
	rm -rf "$root" "$state"
	mkdir -p "$root"/usr/{bin,lib,sbin} "$state"/{lists,archives}/partial
	ln -s usr/bin usr/lib usr/sbin "$root"
	echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $uri $suite main" >"$state/sources.list"
	local apt=(apt-get -qy -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User=root
		-o "Dir::State=$state" -o Dir::State::status=/dev/null -o "Dir::Cache=$state"
		-o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=-)
	"${apt[@]}" update
	"${apt[@]}" install --download-only --no-install-recommends base-files busybox-static curl dash kmod linux-image-arm64 systemd udev
	for deb in "$state"/archives/*.deb; do
		dpkg-deb --fsys-tarfile "$deb" | tar -x --keep-directory-symlink -C "$root"
	done
	depmod -b "$root" "$(basename "$root"/lib/modules/*)"
	rm -rf "$state"
	touch "$root.done"
}
