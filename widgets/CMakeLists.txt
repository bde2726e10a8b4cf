# Figures that need no OpenGL, and so also render without a display.
alignscope_library(plots MOC
  LINK core Qt6::Widgets Qt6::PrintSupport Qt6::Svg QCustomPlotQt6::QCustomPlotQt6
  SOURCES
  plots/bin_plot.cpp plots/chart_grid.cpp plots/chart_plot.cpp plots/curve_plot.cpp plots/figure.cpp
  plots/heat_map_plot.cpp plots/landscape_plot.cpp plots/legend.cpp plots/plot.cpp plots/shaded_table.cpp
  plots/theme.cpp)
target_precompile_headers(plots PRIVATE <Eigen/Core> <filesystem> <qcustomplot.h>)

alignscope_library(widgets MOC LINK plots Qt6::OpenGLWidgets SOURCES
  clouds/cloud_view.cpp clouds/colouring.cpp clouds/label_layout.cpp clouds/raster.cpp clouds/replay_bar.cpp
  clouds/scene.cpp common/camera.cpp common/card.cpp common/dock_area.cpp common/figure_dialog.cpp
  common/inspector_panel.cpp common/look.cpp common/notice.cpp common/parts.cpp common/run_bar.cpp
  common/run_plots.cpp common/start_page.cpp forms/files_form.cpp forms/method_panel.cpp forms/option_editor.cpp
  forms/option_form.cpp forms/preview_dialog.cpp tables/dictionary_panel.cpp tables/runs_panel.cpp
  tables/sheet_model.cpp tables/sheet_view.cpp toy/gl_view.cpp toy/plane_view.cpp toy/point_buffer.cpp
  toy/surface_view.cpp toy/toy_controls.cpp toy/toy_view.cpp)
target_precompile_headers(widgets PRIVATE
  <Eigen/Core> <filesystem> <random> <QtWidgets> <QOpenGLExtraFunctions> <QOpenGLWidget> <qcustomplot.h>)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
qt_add_resources(widgets look PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${PROJECT_SOURCE_DIR}/resources/theme.qss ${icons})
qt_add_resources(widgets shaders PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${shaders})
