#!/usr/bin/env bash
# Builds the guest in the folder given: Debian 12, dressed as a Pi. Needs root.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
out=$1
root=$out/root
rm -rf "$root"
mkdir -p "$out"

packages=systemd,systemd-sysv,udev,kmod,dbus,procps,make,initramfs-tools,passwd
packages+=,linux-image-6.12-amd64,linux-headers-6.12-amd64,python3-venv,python3-pil,python3-cbor2
mmdebstrap --quiet --variant=apt --include="$packages" bookworm "$root"

mkdir "$root/bench" "$root/boot/firmware"
cp "$here/bench.c" "$root/bench/"
echo 'obj-m += bench.o' >"$root/bench/Makefile"
kernel=$(ls "$root/lib/modules")
chroot "$root" make --silent -C "/lib/modules/$kernel/build" M=/bench modules

printf '[all]\ndtparam=audio=on\n[pi4]\narm_boost=1\n' >"$root/boot/firmware/config.txt"
chroot "$root" sh -c 'groupadd --system gpio; groupadd --system --force i2c'
cat >"$root/etc/udev/rules.d/99-com.rules" <<'END'
SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"
SUBSYSTEM=="i2c-dev", GROUP="i2c", MODE="0660"
END
echo '/dev/vda / ext4 defaults 0 0' >"$root/etc/fstab"

# gpiozero reads the board's revision from /proc/cpuinfo: this one is a Pi Zero 2 W.
printf 'Revision\t: 902120\n' >"$root/bench/cpuinfo"
cat >"$root/bench/agent" <<'END'
stty raw -echo
mount --bind /bench/cpuinfo /proc/cpuinfo
insmod /bench/bench.ko
udevadm settle
systemd-notify --ready
unset NOTIFY_SOCKET
echo "@@0"
while read -r line; do (eval "$line") </dev/null; printf '\n@@%s\n' $?; done
END
cat >"$root/etc/systemd/system/agent.service" <<'END'
[Unit]
Description=Runs the tests' commands from the first serial port
Before=shutbox.service
[Service]
Type=notify
NotifyAccess=all
ExecStart=/bin/bash /bench/agent
StandardInput=tty
TTYPath=/dev/ttyS0
[Install]
WantedBy=multi-user.target
END
chroot "$root" systemctl --quiet enable agent.service

cp "$root/boot/vmlinuz-$kernel" "$out/vmlinuz"
cp "$root/boot/initrd.img-$kernel" "$out/initrd"
mke2fs -q -F -t ext4 -d "$root" "$out/disk.new" 3G
rm -rf "$root"
mv "$out/disk.new" "$out/disk"
