#version 330 core

// One point of a cloud, as a dot or as one count in a cell. Rows of pixels run down, as in an image.
layout(location = 0) in vec3 place;
layout(location = 1) in vec4 traits; // Its level, whether it is the target's, and whether it is selected, each over 255.

uniform mat4 lens; // To pixels of the area, and a nearness from 0 to 255.
uniform vec2 area;
uniform vec2 target; // The size of what is drawn into.
uniform float scale; // Its pixels for each of the area's.
uniform sampler2D table; // A row of colours for each side. Hidden levels are transparent.
uniform bool selectedOnly;
uniform float diameter = 0.0; // 0 while counting.
uniform bool targetAsRings = false;

flat out int level;
flat out vec3 colour;
flat out vec2 centre;
flat out float reach;
flat out float ringWidth; // 0 for a full dot.

void main()
{
    vec3 at = (lens * vec4(place, 1.0)).xyz;
    bool isTarget = traits.y > 0.0;
    level = int(round(255.0 * traits.x));
    vec4 entry = texelFetch(table, ivec2(level, isTarget ? 1 : 0), 0);
    colour = entry.rgb;

    bool isRing = targetAsRings && isTarget;
    ringWidth = isRing ? 1.0 + 1.1 * scale : 0.0;
    reach = (isRing ? 0.9 * scale : 0.0) + diameter * (0.3 + 0.4 / 255.0 * clamp(at.z, 0.0, 255.0)) + 0.5;
    centre = at.xy * scale;
    gl_PointSize = diameter > 0.0 ? ceil(2.0 * reach) + 1.0 : 1.0;

    bool shown = entry.a > 0.0 && (!selectedOnly || traits.z > 0.0) && all(greaterThanEqual(at.xy, vec2(0.0)))
        && all(lessThan(at.xy, area));
    gl_Position = vec4(shown ? 2.0 * (floor(centre) + 0.5) / target - 1.0 : vec2(9.0), 0.0, 1.0);
}
