#!/usr/bin/env bash
# Runs placedict on Windows Python under Wine, as a Japanese user: code page 932, and a home folder with a space.
# Needs Debian's wine, wine64, binutils and locales, and micromamba.
# It installs the checkout, then runs the demo, every export and the tests. Arguments go to pytest.
# The set-up is kept in WINE_WORK (build/wine by default), and takes 3 GB.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(realpath -m "${WINE_WORK:-build/wine}")
home="$work/prefix/drive_c/山田 太郎"
python="$home/venv/Scripts/python.exe"

export WINEPREFIX="$work/prefix" WINEDEBUG=-all WINEPATH='C:\python;C:\python\Library\bin'
export WINEDLLOVERRIDES='mscoree=;mshtml=;winedbg.exe=;ucrtbase=n,b'
unset PYTHONPATH PYTHONUTF8 PYTHONIOENCODING

japanese_windows() {
    mkdir -p "$work/locales"
    [ -d "$work/locales/ja_JP.UTF-8" ] || localedef -i ja_JP -f UTF-8 "$work/locales/ja_JP.UTF-8"
    unset LC_ALL LC_CTYPE
    export LOCPATH="$work/locales" LANG=ja_JP.UTF-8
}

install_python() {
    wine winecfg -v win10
    mkdir -p "$home/temp"
    for name in TEMP TMP; do
        wine reg add 'HKCU\Environment' /f /v "$name" /d 'C:\山田 太郎\temp' >/dev/null
    done
    wineserver -w
    micromamba create -y -q -p "$WINEPREFIX/drive_c/python" --platform win-64 -c conda-forge "python=${WINE_PYTHON:-3.12}"
    # Wine would take lib for Lib. Wine 8 lacks WMI and CopyFile2, and Python can do without both.
    rm -rf "$WINEPREFIX"/drive_c/python/{lib,DLLs/_wmi.pyd}
    sed -i 's/hasattr(_winapi, "CopyFile2")/False/' "$WINEPREFIX/drive_c/python/Lib/shutil.py"
    # Rust's standard library needs one function of a DLL that Wine 8 lacks.
    local dll="$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
    if [ ! -e "$dll" ]; then
        printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$work/prng.def"
        ld -m i386pep --shared -e 0 -o "$dll" "$work/prng.def"
    fi
    wine 'C:\python\python.exe' -m venv 'C:\山田 太郎\venv'
}

# Python under Wine cannot start with a file as its output, but it can with a pipe.
[ -t 1 ] || exec > >(cat) 2>&1
japanese_windows
[ -e "$python" ] || install_python
# There is no compiler here, so this also shows that none is needed.
wine "$python" -m pip install -q ".[test]"
wine "$python" tests/windows/first_run.py
wine "$python" -m pytest -ra "$@"
