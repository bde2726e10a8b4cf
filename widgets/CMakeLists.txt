# Figures that need no OpenGL, and so also render without a display.
alignscope_library(plots MOC FOLDERS plots scene
  LINK core Qt6::Widgets Qt6::PrintSupport Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)

alignscope_library(widgets MOC FOLDERS clouds common forms modes tables toy LINK plots Qt6::OpenGL
  PRIVATE ${CGIF_LIBRARY})
target_precompile_headers(widgets PRIVATE
  <Eigen/Core> <filesystem> <random> <QtWidgets> <QOpenGLExtraFunctions> <qcustomplot.h>)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
qt_add_resources(widgets look PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${PROJECT_SOURCE_DIR}/resources/theme.qss ${icons})
qt_add_resources(widgets shaders PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${shaders})
