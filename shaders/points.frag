#version 330 core

uniform vec4 colour;
uniform float diameter; // 0 while drawing lines.

out vec4 fragment;

void main()
{
    float cover = 1.0;
    if (diameter > 0.0)
        cover = clamp((0.5 - length(gl_PointCoord - 0.5)) * (diameter + 1.0), 0.0, 1.0);
    fragment = vec4(colour.rgb, colour.a * cover);
}
