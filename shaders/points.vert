#version 330 core

// A point glides from where it stood in the previous frame to where it stands in the newest.
layout(location = 0) in vec2 before;
layout(location = 1) in vec2 after;

uniform mat4 toClip;
uniform float along;
uniform float diameter; // In pixels.

void main()
{
    gl_Position = toClip * vec4(mix(before, after, along), 0.0, 1.0);
    gl_PointSize = diameter + 1.0;
}
