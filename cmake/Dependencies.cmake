find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(OpenMP REQUIRED)
find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json REQUIRED)
find_package(LibArchive REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGLWidgets PrintSupport Svg)
find_package(QCustomPlotQt6 REQUIRED)

# oneDNN's own CMake package asks for OpenCL development files that we do not need.
find_library(DNNL_LIBRARY dnnl REQUIRED)
