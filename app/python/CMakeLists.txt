# The package alignscope. Beside its module it has the folders of an installation: lib, share, and in the wheel bin.
# pip builds it through pyproject.toml. An ordinary build puts it in python/, for the tests.

set(release_optimisation -O1)

nanobind_add_module(alignscope-python STABLE_ABI NB_STATIC NB_SUPPRESS_WARNINGS NOMINSIZE PROTECT_STACK)
alignscope_sources(alignscope-python engine)
alignscope_configure(alignscope-python)
target_include_directories(alignscope-python PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(alignscope-python PRIVATE core_report)
# The engine would change the filters of an HDF5 that it shared with h5py, and the one that ./dev gets brings an OpenSSL
# that clashes with the interpreter's. Only the wheel has copies that are its own.
option(ALIGNSCOPE_PYTHON_HDF5 "Give the Python package HDF5 too" OFF)
if(ALIGNSCOPE_HDF5 AND NOT ALIGNSCOPE_PYTHON_HDF5)
  target_sources(alignscope-python PRIVATE ${PROJECT_SOURCE_DIR}/core/io/tables/without_hdf5.cpp)
  target_link_options(alignscope-python PRIVATE LINKER:--as-needed)
endif()
# Other modules in the interpreter have their own Eigen and their own JSON.
target_link_options(alignscope-python PRIVATE LINKER:--exclude-libs,ALL)

if(TARGET alignscope-parquet)
  add_dependencies(alignscope-python alignscope-parquet)
endif()

set(package ${PROJECT_BINARY_DIR}/python/alignscope)
set_target_properties(alignscope-python PROPERTIES OUTPUT_NAME _engine LIBRARY_OUTPUT_DIRECTORY ${package})
install(TARGETS alignscope-python DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)

if(NOT SKBUILD)
  file(GLOB sources CONFIGURE_DEPENDS alignscope/*.py alignscope/*.pyi alignscope/py.typed)
  file(MAKE_DIRECTORY ${package})
  foreach(source ${sources} ${PROJECT_BINARY_DIR}/lib ${PROJECT_BINARY_DIR}/share)
    cmake_path(GET source FILENAME name)
    file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
  endforeach()
endif()
