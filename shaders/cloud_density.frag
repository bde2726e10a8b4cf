#version 330 core

// Colours the cells that cloud_tally.frag filled, and blends each pixel from the four around it.
uniform sampler2D table; // The levels' colours in its first row, and each count's opacity in its third.
uniform sampler2D tallies[6];
uniform float cellSize; // In pixels.
uniform bool categories;

out vec4 fragment; // Premultiplied.

// `best` is a count and its category.
vec2 leader(vec2 best, vec4 counts, int first)
{
    for (int i = 0; i < 4; ++i)
        best = counts[i] > best.x ? vec2(counts[i], first + i) : best;
    return best;
}

vec4 colourOf(ivec2 cell)
{
    cell = clamp(cell, ivec2(0), textureSize(tallies[0], 0) - 1);
    vec2 sums = texelFetch(tallies[0], cell, 0).xy;
    if (sums.x == 0.0)
        return vec4(0.0);
    float level = sums.y / sums.x + 0.001;
    if (categories) {
        vec2 best = leader(vec2(0.0), texelFetch(tallies[1], cell, 0), 0);
        best = leader(best, texelFetch(tallies[2], cell, 0), 4);
        best = leader(best, texelFetch(tallies[3], cell, 0), 8);
        best = leader(best, texelFetch(tallies[4], cell, 0), 12);
        level = leader(best, texelFetch(tallies[5], cell, 0), 16).y;
    }
    float opacity = texelFetch(table, ivec2(min(int(sums.x), textureSize(table, 0).x - 1), 2), 0).a;
    return vec4(texelFetch(table, ivec2(level, 0), 0).rgb, 1.0) * opacity;
}

void main()
{
    vec2 at = gl_FragCoord.xy / cellSize - 0.5;
    ivec2 cell = ivec2(floor(at));
    vec2 along = fract(at);
    fragment = mix(mix(colourOf(cell), colourOf(cell + ivec2(1, 0)), along.x),
                   mix(colourOf(cell + ivec2(0, 1)), colourOf(cell + ivec2(1, 1)), along.x), along.y);
}
