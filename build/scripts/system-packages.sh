#!/usr/bin/env bash
# Installs the system packages of one group (build, tests, office or bench), if any is missing. It says so first.
set -euo pipefail
exec >&2

has() { command -v "$1" >/dev/null; }

# LibreOffice comes in parts, which lie beside its program.
has_office() {
  has soffice || return 1
  local folder
  folder=$(dirname "$(readlink -f "$(command -v soffice)")")
  [ -e "$folder/libswlo.so" ] && [ -e "$folder/libsclo.so" ] && [ -e "$folder/libsdlo.so" ]
}

case "$(uname -s)" in
  Linux) ;;
  Darwin)
    xcode-select -p >/dev/null 2>&1 && exit 0
    echo "Hearth needs Apple's command line tools. Finish the installer that opens, then run make again."
    xcode-select --install
    exit 1 ;;
  *) exit 0 ;; # Windows needs no C compiler, and brings its own web view.
esac

case "${1:-}" in
  build)
    has cc && has pkg-config && pkg-config --exists gtk+-3.0 webkit2gtk-4.1 && exit 0
    purpose="to build its window"
    apt="build-essential pkg-config libgtk-3-dev libwebkit2gtk-4.1-dev"
    dnf="gcc pkgconf-pkg-config gtk3-devel webkit2gtk4.1-devel"
    pacman="base-devel gtk3 webkit2gtk-4.1"
    zypper="gcc pkg-config gtk3-devel webkit2gtk3-devel" ;;
  tests)
    has Xvfb && has xdotool && has dbus-daemon && has gnome-keyring-daemon && has fc-list && has git && has python3 && exit 0
    purpose="to test its window, the keyring and commands"
    apt="xvfb xdotool dbus gnome-keyring fontconfig git python3"
    dnf="xorg-x11-server-Xvfb xdotool dbus-daemon gnome-keyring fontconfig git python3"
    pacman="xorg-server-xvfb xdotool dbus gnome-keyring fontconfig git python"
    zypper="xorg-x11-server-Xvfb xdotool dbus-1 gnome-keyring fontconfig git python3" ;;
  office)
    has_office && exit 0
    purpose="to test its reading of Office files"
    apt="libreoffice-writer libreoffice-calc libreoffice-impress"
    dnf=$apt
    pacman="libreoffice-fresh"
    zypper=$apt ;;
  bench)
    has rg && has git && exit 0
    purpose="to compare its speed with that of ripgrep and git"
    apt="ripgrep git"
    dnf="ripgrep git"
    pacman="ripgrep git"
    zypper="ripgrep git" ;;
  *) echo "usage: $0 build|tests|office|bench"; exit 2 ;;
esac

if has apt-get; then install="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $apt"
elif has dnf; then install="dnf install -y $dnf"
elif has pacman; then install="pacman -S --needed --noconfirm $pacman"
elif has zypper; then install="zypper --non-interactive install $zypper"
else
  echo "Hearth needs system packages $purpose, and knows only apt, dnf, pacman and zypper."
  echo "Install this system's equivalents of: $apt"
  exit 1
fi

echo "Hearth needs system packages $purpose. This is the only step that needs administrator rights (sudo):"
echo "    $install"
if [ "$(id -u)" = 0 ]; then sh -c "$install"
elif has sudo; then sudo sh -c "$install"
else
  echo "There is no sudo here. Run that command as root, then run make again."
  exit 1
fi
