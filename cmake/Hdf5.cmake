# HDF5, with LZF for h5py's filter. Debian 12's HDF5 cannot read all that version 2 writes, so where there is micromamba,
# ./dev gets conda-forge's. Sets `hdf5_headers` and `hdf5_libraries`, and for that one `hdf5_bundled_libraries`.

file(STRINGS ${PROJECT_SOURCE_DIR}/dev version_line REGEX "^hdf5_version=")
string(REPLACE "hdf5_version=" "" hdf5_version "${version_line}")
set(ALIGNSCOPE_HDF5_FOLDER ${cache_folder}/alignscope/hdf5-${hdf5_version} CACHE PATH
  "A folder with HDF5's headers in include, and in lib nothing but its library and what that needs")

file(GLOB hdf5_libraries ${ALIGNSCOPE_HDF5_FOLDER}/lib/libhdf5.so.*)
if(hdf5_libraries)
  set(hdf5_headers ${ALIGNSCOPE_HDF5_FOLDER}/include)
  file(GLOB hdf5_bundled_libraries ${ALIGNSCOPE_HDF5_FOLDER}/lib/*)
else()
  # CMake's FindHDF5 needs a C compiler, and Debian keeps HDF5 in a folder of its own.
  find_path(HDF5_INCLUDE_DIR hdf5.h PATH_SUFFIXES hdf5/serial)
  find_library(HDF5_LIBRARY NAMES hdf5_serial hdf5)
  alignscope_need(HDF5_INCLUDE_DIR libhdf5-dev)
  set(hdf5_headers ${HDF5_INCLUDE_DIR})
  set(hdf5_libraries ${HDF5_LIBRARY})
endif()

find_library(LZF_LIBRARY lzf)
alignscope_need(LZF_LIBRARY liblzf-dev)
list(APPEND hdf5_libraries ${LZF_LIBRARY})
