#!/usr/bin/env bash
# build-deb.sh BUILD FOLDER: installs the Meson build BUILD into a Debian package in FOLDER, and
# prints the package's path. BUILD must have been set up with --prefix=/usr.
# $DEBFULLNAME and $DEBEMAIL name the maintainer.
set -euo pipefail
umask 022

build=$(realpath "$1")
folder=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

meson install -C "$build" --no-rebuild --strip --destdir "$work/root" >/dev/null
if [[ ! -x root/usr/bin/fxcc ]]; then
    echo "build-deb.sh: $build was not set up with --prefix=/usr" >&2
    exit 1
fi
gzip -9n root/usr/share/man/man1/*.1
mv root/usr/share/zsh/{site-functions,vendor-completions}

# dpkg-shlibdeps wants to run in a source package.
mkdir debian root/DEBIAN
touch debian/control
libraries=$(dpkg-shlibdeps -O root/usr/bin/* 2>shlibdeps.log) || {
    cat shlibdeps.log >&2
    exit 1
}
version=$(root/usr/bin/cov-report --version | grep -oE '[0-9]+(\.[0-9]+)+')
architecture=$(dpkg --print-architecture)
cat >root/DEBIAN/control <<END
Package: fxcc
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-fxcc project} <${DEBEMAIL:-fxcc@localhost}>
Installed-Size: $(du -sk --apparent-size root/usr | cut -f1)
Depends: ${libraries#shlibs:Depends=}
Recommends: gcc | c-compiler, libc6-dev
Section: devel
Priority: optional
Description: coverage, run-time checks and reproducible binaries for C
 fxcc stands in front of gcc or clang and adds exact line, branch and MC/DC
 coverage, checks for undefined behaviour, and reproducible output.
 cov-report writes the reports, and fxrepro normalises and compares binaries.
END
(cd root && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)

package=$folder/fxcc_${version}_$architecture.deb
dpkg-deb --root-owner-group --build root "$package" >/dev/null
echo "$package"
