#version 330 core

// The square that the fields cover, as a strip of two triangles.
uniform mat4 toClip;
uniform float extent;

out vec2 place; // In [-1, 1]².

void main()
{
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    gl_Position = toClip * vec4(place * extent, 0.0, 1.0);
}
