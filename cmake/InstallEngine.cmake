# What the engine needs at run time, in an installation and in the Python package alike. The programs look for the
# samples in ../share and for Parquet in ../lib, so these folders are fixed.
include(GNUInstallDirs)

install(DIRECTORY resources/sample resources/cells resources/batches DESTINATION share/alignscope)
if(TARGET alignscope-parquet)
  install(TARGETS alignscope-parquet DESTINATION lib/alignscope)
endif()
if(arrow_wheel_libraries)
  install(FILES ${arrow_wheel_libraries} DESTINATION lib/alignscope)
  file(GLOB arrow_notices ${ALIGNSCOPE_PYARROW}/pyarrow-*.dist-info/licenses/*.txt)
  install(FILES ${arrow_notices} DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/alignscope/arrow)
endif()
