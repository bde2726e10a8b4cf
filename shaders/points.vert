#version 330 core

layout(location = 0) in vec2 place;

uniform mat4 toClip;
uniform float diameter; // In pixels.

void main()
{
    gl_Position = toClip * vec4(place, 0.0, 1.0);
    gl_PointSize = diameter + 1.0;
}
