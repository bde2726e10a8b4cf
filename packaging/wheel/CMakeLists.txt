# The libraries that conda-forge lacks, from their sources in ${SOURCES}. make.py builds them before the wheel.
cmake_minimum_required(VERSION 3.25)
project(AlignscopeWheelLibraries LANGUAGES C CXX)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_library(cgif STATIC ${SOURCES}/cgif/src/cgif.c ${SOURCES}/cgif/src/cgif_raw.c)
target_include_directories(cgif PRIVATE ${SOURCES}/cgif/inc)
install(TARGETS cgif DESTINATION lib)
install(FILES ${SOURCES}/cgif/inc/cgif.h DESTINATION include)

add_library(csv STATIC ${SOURCES}/libcsv/libcsv.c)
install(TARGETS csv DESTINATION lib)
install(FILES ${SOURCES}/libcsv/csv.h DESTINATION include)

find_package(Qt6 REQUIRED COMPONENTS Widgets PrintSupport)
add_library(QCustomPlotQt6 STATIC ${SOURCES}/qcustomplot/qcustomplot.cpp ${SOURCES}/qcustomplot/qcustomplot.h)
set_target_properties(QCustomPlotQt6 PROPERTIES AUTOMOC ON)
target_compile_options(QCustomPlotQt6 PRIVATE -O2 -w)
target_link_libraries(QCustomPlotQt6 PRIVATE Qt6::Widgets Qt6::PrintSupport)
install(TARGETS QCustomPlotQt6 EXPORT plots DESTINATION lib INCLUDES DESTINATION include)
install(FILES ${SOURCES}/qcustomplot/qcustomplot.h DESTINATION include)
install(EXPORT plots NAMESPACE QCustomPlotQt6:: FILE QCustomPlotQt6Config.cmake DESTINATION lib/cmake/QCustomPlotQt6)
