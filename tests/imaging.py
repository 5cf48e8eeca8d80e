"""This makes a boot partition with the files that Raspberry Pi Imager leaves on one."""

INSTANCE = "rpi-imager-1760000000000"
FILES = {
    "config.txt": "#dtparam=i2c_arm=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n\n[all]\n",
    "cmdline.txt": (
        "console=serial0,115200 console=tty1 root=PARTUUID=0a1b2c3d-02 rootfstype=ext4 "
        f"fsck.repair=yes rootwait resize cfg80211.ieee80211_regdom=GB ds=nocloud;i={INSTANCE}"
    ),
    "meta-data": f"instance-id: {INSTANCE}\n",
    "user-data": """\
#cloud-config
hostname: snug
manage_etc_hosts: true
timezone: Europe/London
users:
- name: landlord
  groups: users,adm,sudo
  shell: /bin/bash
runcmd:
- [sh, -c, 'echo once >>/var/log/first-boots']
""",
    "network-config": """\
network:
  version: 2
  ethernets:
    eth0:
      dhcp4: true
      optional: true
  wifis:
    wlan0:
      dhcp4: true
      regulatory-domain: "GB"
      access-points:
        "The Crown":
          password: "last orders"
      optional: true
""",
}


def written_by_imager(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in FILES.items():
        (folder / name).write_bytes(text.encode())
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
