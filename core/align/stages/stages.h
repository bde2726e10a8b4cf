#pragma once

// Every kind of stage and channel, for code that plans recipes.
#include "core/align/stages/choose.h"
#include "core/align/stages/closed_form.h"
#include "core/align/stages/compress.h"
#include "core/align/stages/correlate.h"
#include "core/align/stages/find_modes.h"
#include "core/align/stages/in_place.h"
#include "core/align/stages/match.h"
#include "core/align/stages/normalise.h"
#include "core/align/stages/predict.h"
#include "core/align/stages/race.h"
#include "core/align/stages/refine.h"
#include "core/align/stages/resume.h"
#include "core/align/stages/seed.h"
#include "core/align/stages/selection.h"
#include "core/learn/channel_types.h"
