#version 330 core

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 tint;

uniform mat4 toClip;

out vec3 place;
out vec3 colour;

void main()
{
    place = position;
    colour = tint;
    gl_Position = toClip * vec4(position, 1.0);
}
