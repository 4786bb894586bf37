# shellcheck shell=bash
# Debian's part of the card. It takes minutes to make and does not depend on Parlour,
# so it is kept in $base for a week. After that it is made again, with Debian's latest fixes.

: "${base:?}" "${arch:?}" "${unpacked:?}"
suite=trixie

installed=(
	systemd-sysv systemd-timesyncd udev dbus polkitd kmod procps busybox-static
	tzdata tzdata-legacy # Go prefers these to its own copy of the zones, which ages
	network-manager wpasupplicant dnsmasq-base iw wireless-regdb firmware-brcm80211 avahi-daemon netbase nftables
	rauc-service libubootenv-tool curl
	ca-certificates # for joining a game whose link is https
	fdisk e2fsprogs dosfstools
	espeak-ng
)

# Drivers of what no table has. They would double the size of an update.
unwanted_modules='^kernel/(drivers/(gpu|media|infiniband|iio|comedi|scsi|nvme|target|net/(ethernet|wireless|can|dsa))|sound/(soc|pci)|fs)/'
wanted_modules='/(broadcom|wireless/virtual|fs/(autofs|configfs|ext4|fat|nls|overlayfs|squashfs))/'

# archive LABEL prints the address at which this machine's apt finds one of Debian's archives.
archive() {
	local uri
	# shellcheck disable=SC2016 # apt's own variable
	uri=$(apt-get indextargets --format '$(REPO_URI)' "Label: $1" | sed -n 1p)
	[ -n "$uri" ] || fail "apt knows no archive labelled $1: run apt-get update, or set MIRROR and SECURITY_MIRROR"
	echo "$uri"
}

# bootstrap installs Debian in $base/root. It only downloads the kernel and the boot loaders,
# into $base/debs, because their scripts would arrange another way of booting.
bootstrap() {
	local mirror security
	mirror=${MIRROR:-$(archive Debian)}
	security=${SECURITY_MIRROR:-$(archive Debian-Security)}
	mkdir -p "$base/debs"
	# shellcheck disable=SC2016 # for the hook's shell
	DEBS=$base/debs UNPACKED=$unpacked KERNEL=linux-image-$arch mmdebstrap --mode=root --variant=essential \
		--architectures="$arch" --include="${installed[*]}" \
		--dpkgopt='path-exclude=/usr/share/'{doc,info,locale,man}'/*' --dpkgopt='path-include=/usr/share/doc/*/copyright' \
		--customize-hook='export APT_CONFIG="$MMDEBSTRAP_APT_CONFIG" && cd "$DEBS" &&
			apt-get download $UNPACKED $(apt-cache depends "$KERNEL" | sed -n "s/^ *Depends: //p")' \
		"$suite" "$base/root" \
		"deb $mirror $suite main non-free-firmware" "deb $security $suite-security main non-free-firmware"
}

# unpack_kernel unpacks $base/debs into $base/unpacked, and gives the root the modules that it may need.
unpack_kernel() {
	local deb modules
	for deb in "$base"/debs/*.deb; do
		dpkg-deb --extract "$deb" "$base/unpacked"
	done
	modules=$(echo "$base"/unpacked/usr/lib/modules/*)
	depmod -b "$base/unpacked/usr" "${modules##*/}"
	# Each line of modules.dep names a module, and then all that it needs.
	awk -v unwanted="$unwanted_modules" -v wanted="$wanted_modules" '$1 !~ unwanted || $1 ~ wanted' "$modules/modules.dep" |
		tr -d : | tr ' ' '\n' | sort -u >"$base/modules"
	mkdir -p "$base/root/usr/lib/modules/${modules##*/}"
	(cd "$modules" && xargs cp --parents -t "$base/root/usr/lib/modules/${modules##*/}" modules.order modules.builtin* <"$base/modules")
	depmod -b "$base/root" "${modules##*/}"
	(cd "$base/unpacked" && cp --parents -t "$base/root" usr/share/doc/*/copyright)
}

debian() {
	local recipe="$suite ${installed[*]} $unpacked $unwanted_modules $wanted_modules"
	if [ "$(find "$base/recipe" -mtime -7 -exec cat {} + 2>/dev/null)" != "$recipe" ]; then
		rm -rf --one-file-system "$base"
		bootstrap
		unpack_kernel
		echo "$recipe" >"$base/recipe"
	fi
}
