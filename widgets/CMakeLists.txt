# Figures that need no OpenGL, and so also render without a display.
alignscope_library(plots MOC
  LINK core_experiments Qt6::Widgets Qt6::PrintSupport Qt6::Svg QCustomPlotQt6::QCustomPlotQt6
  SOURCES
  plots/bin_plot.cpp plots/chart_grid.cpp plots/chart_plot.cpp plots/curve_plot.cpp plots/figure.cpp
  plots/heat_map_plot.cpp plots/landscape_plot.cpp plots/legend.cpp plots/plot.cpp plots/shaded_table.cpp
  plots/theme.cpp)
target_precompile_headers(plots PRIVATE <Eigen/Core> <filesystem> <qcustomplot.h>)

alignscope_library(widgets MOC LINK plots Qt6::OpenGLWidgets SOURCES
  camera.cpp card.cpp clouds/cloud_view.cpp clouds/colouring.cpp clouds/label_layout.cpp clouds/raster.cpp
  clouds/replay_bar.cpp clouds/scene.cpp dock_area.cpp figure_dialog.cpp files_form.cpp gl_view.cpp
  inspector_panel.cpp look.cpp method_panel.cpp notice.cpp option_editor.cpp option_form.cpp parts.cpp plane_view.cpp
  point_buffer.cpp preview_dialog.cpp run_bar.cpp run_plots.cpp start_page.cpp surface_view.cpp
  tables/dictionary_panel.cpp tables/runs_panel.cpp tables/sheet_model.cpp tables/sheet_view.cpp toy_controls.cpp
  toy_view.cpp)
target_precompile_headers(widgets PRIVATE
  <Eigen/Core> <filesystem> <random> <QtWidgets> <QOpenGLExtraFunctions> <QOpenGLWidget> <qcustomplot.h>)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
qt_add_resources(widgets look PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${PROJECT_SOURCE_DIR}/resources/theme.qss ${icons})
qt_add_resources(widgets shaders PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${shaders})
