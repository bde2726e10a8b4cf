#version 330 core

// Each line is a strip of two triangles, a pixel wider than it is drawn. OpenGL's own lines need not be smooth.
layout(location = 2) in vec4 ends; // In pixels.

uniform vec2 target;
uniform float width;

out float offset; // From the line's middle, in pixels.

void main()
{
    vec2 along = (ends.zw - ends.xy) / max(distance(ends.zw, ends.xy), 1e-6);
    offset = (float(gl_VertexID & 1) * 2.0 - 1.0) * (width / 2.0 + 1.0);
    vec2 corner = (gl_VertexID < 2 ? ends.xy - along * width / 2.0 : ends.zw + along * width / 2.0)
        + offset * vec2(-along.y, along.x);
    gl_Position = vec4(2.0 * corner / target - 1.0, 0.0, 1.0);
}
