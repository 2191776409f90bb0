# What the checks need besides the project's own packages.

install_debian_packages() {
  local package missing=() sudo=()
  local for_chromium_102=(libegl1 libgl1 libxi6 libxkbfile1 libxshmfence1 libxtst6)
  for package in chromium-headless-shell fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core \
    git nginx-light openssl postgresql procps redis-server webkit2gtk-driver xvfb \
    "${for_chromium_102[@]}"; do
    dpkg-query --show --showformat '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$EUID" = 0 ] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Prints the path of that version of Python: Debian's, which is built for speed, or else the one on
# the PATH, pyenv's or conda-forge's.
find_python() {
  local python conda=${XDG_CACHE_HOME:-$HOME/.cache}/showrunner/python$1
  for python in "/usr/bin/python$1" "python$1" \
    "${PYENV_ROOT:-$HOME/.pyenv}/versions/$1".*/bin/python "$conda/bin/python"; do
    "$python" -c 'import ensurepip, sys; print(sys.executable)' 2>/dev/null && return
  done
  micromamba create --yes --quiet --prefix "$conda" --channel conda-forge "python=$1" >&2 &&
    echo "$conda/bin/python"
}

# OBS's engine, for tests/engines/. Qt 6.4 embeds it, and at 550 MB has an environment of its own.
install_chromium_102() {
  local venv=${XDG_CACHE_HOME:-$HOME/.cache}/showrunner/chromium-102
  [ -x "$venv/bin/pip" ] || "$(find_python 3.11)" -m venv --clear "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check PySide6-Addons==6.4.3
}
