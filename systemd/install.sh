#!/usr/bin/env bash
# Installs or upgrades the service on Raspberry Pi OS Bookworm or Trixie. Settings and scores are kept.
set -euo pipefail
umask 022

source_dir=$(cd "$(dirname "$0")/.." && pwd)
home=/opt/shutbox
unit=/etc/systemd/system/shutbox.service
settings=/boot/firmware/shutbox.toml
boot_config=/boot/firmware/config.txt
modules=/etc/modules-load.d/shutbox.conf
command=/usr/local/bin/shutbox
state=/var/lib/shutbox
first='# shutbox: I2C at 400 kHz'
last='# shutbox: end'

die() {
    echo "install.sh: $*" >&2
    exit 1
}

check_this_machine() {
    grep -Eqx 'VERSION_CODENAME="?(bookworm|trixie)"?' /etc/os-release ||
        die "this needs Raspberry Pi OS Bookworm or Trixie"
    [[ -f $boot_config ]] || die "there is no $boot_config: is this a Raspberry Pi?"
    [[ $(findmnt --noheadings --output FSTYPE /) != overlay ]] ||
        die "the overlay root is on, so nothing would last: turn it off in raspi-config and reboot"
}

install_packages() {
    # Debian's builds spare a Pi Zero from compiling. Where one is not offered, pip supplies it.
    local package missing=() offered=()
    for package in python3-venv python3-lgpio python3-pil python3-cbor2; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    apt-get update -qq || true
    for package in "${missing[@]}"; do
        if apt-cache show "$package" >/dev/null 2>&1; then offered+=("$package"); fi
    done
    ((${#offered[@]} == 0)) || DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${offered[@]}"
}

install_program() {
    # Built beside the old one and switched in last, so that a failed upgrade changes nothing.
    local new=$home/a old=$home/b
    if [[ $(readlink "$home/current" || true) == "$new" ]]; then new=$home/b old=$home/a; fi
    rm -rf "$new"
    python3 -m venv --system-site-packages "$new"
    "$new/bin/pip" install --quiet --no-cache-dir --prefer-binary "${source_dir}[link]" 'lgpio>=0.2.2' ||
        die "pip failed (is the network up?); any version that was installed is unchanged"
    sync
    systemctl stop shutbox 2>/dev/null || true
    ln -sfn "$new" "$home/current"
    ln -sfn "$home/current/bin/shutbox" "$command"
    rm -rf "$old"
}

boot_config_without_ours() {
    sed -e "/^$first/,/^$last/d" -e "\$a\\" "$boot_config"
}

write_boot_config() {
    cat >"$boot_config.new"
    sync "$boot_config.new"
    mv "$boot_config.new" "$boot_config"
}

turn_on_i2c() {
    # The empty dtoverlay line ends any overlay above, which would otherwise take these parameters.
    {
        boot_config_without_ours
        printf '%s\n' "$first" '[all]' 'dtoverlay=' 'dtparam=i2c_arm=on' \
            'dtparam=i2c_arm_baudrate=400000' "$last"
    } | write_boot_config
    echo i2c-dev >"$modules"
}

install_service() {
    groupadd --system --force gpio
    groupadd --system --force i2c
    groupadd --system --force video # for doctor's vcgencmd; the unit keeps the service from its devices
    id shutbox >/dev/null 2>&1 ||
        useradd --system --user-group --home-dir "$state" --shell /usr/sbin/nologin shutbox
    usermod --append --groups gpio,i2c,video shutbox
    [[ -e $settings ]] || cp "$source_dir/systemd/shutbox.toml" "$settings"
    install -m 644 "$source_dir/systemd/shutbox.service" "$unit"
    systemctl daemon-reload
    systemctl --quiet enable shutbox
    sync
}

check_the_work() {
    local started=true healthy=true
    systemctl restart shutbox || started=false
    (cd / && runuser -u shutbox -- "$command" doctor) || healthy=false
    if ! $started; then
        journalctl --unit shutbox --lines 5 --no-pager --output cat >&2
        die "installed, but the service did not start: mend what is marked FIX, then reboot"
    elif $healthy; then
        echo "Installed and running. The settings are in $settings."
    elif [[ ! -e /dev/i2c-1 ]]; then
        echo "Installed. Reboot to turn I2C on, then run: sudo shutbox doctor"
    else
        die "installed and running, but mend what is marked FIX (a new I2C speed needs a reboot)"
    fi
}

uninstall() {
    systemctl --quiet disable --now shutbox 2>/dev/null || true
    rm -rf "$unit" "$home" "$command" "$modules"
    systemctl daemon-reload
    if [[ -f $boot_config ]]; then boot_config_without_ours | write_boot_config; fi
    echo "Removed. The settings in $settings, the scores in $state and their user are kept."
}

case "$*" in
    '' | --uninstall) ;;
    -h | --help) echo "usage: sudo $0 [--uninstall]" && exit ;;
    *) die "usage: sudo $0 [--uninstall]" ;;
esac
((EUID == 0)) || die "run it with sudo"
if [[ $* == --uninstall ]]; then
    uninstall
else
    check_this_machine
    install_packages
    install_program
    turn_on_i2c
    install_service
    check_the_work
fi
