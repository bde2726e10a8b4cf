find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(OpenMP REQUIRED)
find_package(TBB REQUIRED)
find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json REQUIRED)
find_package(LibArchive REQUIRED)
find_package(ZLIB REQUIRED)
find_package(simdjson REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGLWidgets PrintSupport Svg)
find_package(QCustomPlotQt6 REQUIRED)

find_library(CSV_LIBRARY csv REQUIRED)
if(ALIGNSCOPE_HDF5)
  # CMake's FindHDF5 needs a C compiler, and Debian keeps HDF5 in a folder of its own.
  find_path(HDF5_INCLUDE_DIR hdf5.h PATH_SUFFIXES hdf5/serial REQUIRED)
  find_library(HDF5_LIBRARY NAMES hdf5_serial hdf5 REQUIRED)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/Arrow.cmake)

# oneDNN's own CMake package asks for OpenCL development files that we do not need.
find_library(DNNL_LIBRARY dnnl REQUIRED)
