#version 330 core

in vec3 place;
in vec3 colour;
out vec4 fragment;

void main()
{
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    float light = abs(dot(normal, normalize(vec3(-0.35, -0.45, 0.82))));
    fragment = vec4(colour * (0.72 + 0.28 * light), 1.0);
}
