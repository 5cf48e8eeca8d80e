# shellcheck shell=bash
# The steps of an install, for install.sh and for card/install.sh. Settings and scores are kept.
umask 022

shipped=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
home=/opt/shutbox
units=/etc/systemd/system
settings=/boot/firmware/shutbox.toml
boot_config=/boot/firmware/config.txt
modules=/etc/modules-load.d/shutbox.conf
command=/usr/local/bin/shutbox
state=/var/lib/shutbox
first='# shutbox: I2C at 400 kHz'
last='# shutbox: end'

# A version is built beside the one that plays and switched in last, so a failure changes nothing.
new=$home/a old=$home/b
if [[ $(readlink "$home/current" || true) == "$new" ]]; then new=$home/b old=$home/a; fi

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

# Debian's builds for Python spare a Pi Zero from compiling. The rest are for the hotspot, the hub
# and the voice.
missing_packages() {
    local package
    for package in python3-venv python3-lgpio python3-pil python3-cbor2 \
        dnsmasq-base iw mosquitto rfkill espeak-ng alsa-utils; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            echo "$package"
    done
}

# A package that is not offered is left out. If it is Python's, pip supplies it.
install_packages() {
    local package offered=() status=0
    for package in $(missing_packages); do
        if apt-cache show "$package" >/dev/null 2>&1; then offered+=("$package"); fi
    done
    ((${#offered[@]})) || return 0
    # Debian would start a broker of its own, on the port that a hub's needs.
    if [[ ${offered[*]} == *mosquitto* ]]; then systemctl --quiet mask mosquitto; fi
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --fix-broken --no-install-recommends \
        -o DPkg::Lock::Timeout=600 "${offered[@]}" || status=$?
    if [[ ${offered[*]} == *mosquitto* ]]; then
        systemctl --quiet unmask mosquitto
        systemctl --quiet disable mosquitto 2>/dev/null || true
    fi
    return $status
}

add_the_user() {
    groupadd --system --force gpio
    groupadd --system --force i2c
    groupadd --system --force audio
    groupadd --system --force video # for doctor's vcgencmd; the unit keeps the service from its devices
    id shutbox >/dev/null 2>&1 ||
        useradd --system --user-group --home-dir "$state" --shell /usr/sbin/nologin shutbox
    usermod --append --groups gpio,i2c,audio,video shutbox
}

as_the_service() {
    (cd / && runuser -u shutbox -- "$@")
}

make_a_place() {
    rm -rf "$new"
    python3 -m venv --system-site-packages --without-pip "$new"
}

# Takes a clone or a wheel. pip runs from Debian's wheel of it, which is slow to unpack on a Pi Zero.
build_program() {
    "$new/bin/python" "$(echo /usr/share/python-wheels/pip-*.whl)/pip" install --quiet \
        --no-cache-dir --disable-pip-version-check --prefer-binary "$1[link]" 'lgpio>=0.2.2' ||
        die "pip failed (is the network up?); any version that was installed is unchanged"
}

try_program() {
    local scratch=$home/trial status=0
    if "$command" check-config "$settings" >/dev/null 2>&1; then
        "$new/bin/shutbox" check-config "$settings" >/dev/null ||
            die "the new version cannot read these settings, so the old one stays"
    fi
    rm -rf "$scratch"
    install -d -o shutbox -m 700 "$scratch" # not in /tmp, which is a Pi Zero's scarce memory
    as_the_service timeout 1h "$new/bin/python" -m shutbox_firmware.install.trial \
        "$settings" "$state" "$scratch" || status=$?
    rm -rf "$scratch"
    ((status == 0)) || die "the new version failed its trial; any that was installed is unchanged"
}

switch_program() {
    sync
    systemctl stop shutbox 2>/dev/null || true
    ln -sfn "$new" "$home/current"
    ln -sfn "$home/current/bin/shutbox" "$command"
    sync
    rm -rf "$old"
}

boot_config_without_ours() {
    sed -e "/^$first/,/^$last/d" -e "\$a\\" "$boot_config"
}

# Writes its input to a file on the card, whole or not at all.
write_on_card() {
    cat >"$1.new"
    if cmp -s "$1.new" "$1"; then
        rm "$1.new"
    else
        sync "$1.new"
        mv "$1.new" "$1"
    fi
    sync
}

# What the wiring needs, such as the header board's amplifier, unless config.txt has it already.
lines_for_the_wiring() {
    local line
    "$new/bin/python" -m shutbox_firmware.install.boot_lines "$settings" | while read -r line; do
        grep -q "^$line" <<<"$(boot_config_without_ours)" || echo "$line"
    done
}

write_boot_config() {
    # The empty dtoverlay line ends any overlay above, which would otherwise take these parameters.
    {
        boot_config_without_ours
        printf '%s\n' "$first" '[all]' 'dtoverlay=' 'dtparam=i2c_arm=on' \
            'dtparam=i2c_arm_baudrate=400000'
        lines_for_the_wiring
        echo "$last"
    } | write_on_card "$boot_config"
    echo i2c-dev >"$modules"
}

unit_files() {
    find "$shipped" -maxdepth 1 \( -name 'shutbox*.service' -o -name 'shutbox*.socket' \) | sort
}

units_that_start_at_boot() {
    unit_files | xargs -d '\n' grep -lx '\[Install]' | xargs -d '\n' basename -a
}

install_units() {
    [[ -e $settings ]] || write_on_card "$settings" <"$shipped/shutbox.toml"
    unit_files | xargs -d '\n' install -m 644 -t "$units"
    systemctl daemon-reload
    units_that_start_at_boot | xargs systemctl --quiet enable
    sync
}

# Fails only if the game does not start. The game names the others' faults.
start_units() {
    units_that_start_at_boot | grep -vx shutbox.service | xargs -r systemctl --no-block restart
    systemctl restart shutbox
}
