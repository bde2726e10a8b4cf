# Python's headers and nanobind, for the package. pip brings nanobind to its own build. Debian has none, so for an
# ordinary build ./dev gets it, and without it that build leaves the package out. Sets `nanobind_FOUND`.

if(NOT SKBUILD)
  # Debian's NumPy belongs to Debian's Python, whichever other comes first in the path.
  find_program(Python_EXECUTABLE python3 HINTS /usr/bin)
  file(STRINGS ${PROJECT_SOURCE_DIR}/dev version_line REGEX "^nanobind_version=")
  string(REPLACE "nanobind_version=" "" nanobind_version "${version_line}")
  set(nanobind_folder ${cache_folder}/alignscope/nanobind-${nanobind_version})
endif()

find_package(Python 3.11 QUIET COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
if(Python_FOUND AND NOT ALIGNSCOPE_SANITIZE)
  find_package(nanobind CONFIG QUIET HINTS ${nanobind_folder})
endif()

if(SKBUILD)
  alignscope_need(Python_FOUND python3-dev)
elseif(NOT nanobind_FOUND)
  message(STATUS "Building without the Python package, for want of nanobind or of Python's headers")
endif()
