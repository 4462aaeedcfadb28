// Walls, detail, decals and skies. Each combination of the constants below is a pipeline of its own.

override MODE: u32;
override LAYER: u32;
// It has normal and specular maps.
override MAPPED: bool;
override PARALLAX: bool;
override GLOWING: bool;
override MASKED: bool;
override FEATHERED: bool;
override SECTION: bool;
override SLOTS: bool;
override WALL_GRID: bool;

const LIT = 0u;
const UNLIT = 1u;
const LIGHT_ONLY = 2u;
const ROOMS = 3u;
const DENSITY = 4u;

const SOLID = 0u;
const GROUND = 1u;
const BLEND = 2u;
const DECAL = 3u;

const NO_PAGE = 0xffffu;
// The chart of a prop, whose vertices carry their light in their tint.
const PROP = vec2u(NO_PAGE, 1u);
const BRIGHTEST_PROP = 16.0;

struct Material {
    size: vec2f,
    // Of the relief, in units.
    depth: f32,
    mean_albedo: vec3f,
}

@group(0) @binding(1) var tiling: sampler;
@group(0) @binding(2) var nearest: sampler;

@group(2) @binding(0) var colour_map: texture_2d<f32>;
@group(2) @binding(1) var emission_map: texture_2d<f32>;
@group(2) @binding(2) var normal_map: texture_2d<f32>;
@group(2) @binding(3) var specular_map: texture_2d<f32>;
@group(2) @binding(4) var<uniform> material: Material;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) texel: vec2f,
    @location(2) light_texel: vec2f,
    @location(3) normal: vec4f,
    // The lightmap's page, and the texels from one layer of the chart to the next.
    @location(4) chart: vec2u,
    @location(5) chart_range: vec4u,
    @location(6) slots: vec4u,
    @location(7) tint: vec4f,
}

struct Fragment {
    @builtin(position) @invariant clip: vec4f,
    @location(0) relative: vec3f,
    @location(1) uv: vec2f,
    @location(2) light_texel: vec2f,
    @location(3) normal: vec3f,
    @location(4) @interpolate(flat) chart: vec2u,
    @location(5) @interpolate(flat) chart_range: vec4f,
    @location(6) @interpolate(flat) slots: vec4u,
    @location(7) tint: vec4f,
}

fn place(position: vec3f) -> vec4f {
    let relative = position - view.eye;
    return view.to_clip * vec4f(select(relative, lifted(relative, 0.5), LAYER == DECAL), 1.0);
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    // A decal's picture fills it, whatever its size.
    let uv = select(in.texel / material.size, in.texel, LAYER == DECAL || all(in.chart == PROP));
    let range = vec4f(in.chart_range) + 0.5;
    let relative = in.position - view.eye;
    return Fragment(place(in.position), relative, uv, in.light_texel, in.normal.xyz, in.chart, range, in.slots, in.tint);
}

@vertex
fn depth_vertex(@location(0) position: vec3f) -> @builtin(position) @invariant vec4f {
    return place(position);
}

@fragment
fn depth() -> @location(0) vec4f {
    return vec4f(0.0);
}

fn cut_by_section(relative: vec3f) -> bool {
    return SECTION && dot(view.section.xyz, relative) > view.section.w;
}

// How far the texture's u and v advance with each unit moved along the surface.
fn uv_gradients(in: Fragment, normal: vec3f) -> mat2x3f {
    let across = cross(dpdy(in.relative), normal);
    let down = cross(normal, dpdx(in.relative));
    let area = dot(across, dpdx(in.relative));
    let scale = sign(area) / max(abs(area), 1e-12);
    let dx = dpdx(in.uv) * scale;
    let dy = dpdy(in.uv) * scale;
    return mat2x3f(across * dx.x + down * dy.x, across * dx.y + down * dy.y);
}

// Follows the eye's ray down into the relief, and gives the uv at which it lands.
fn parallax(uv: vec2f, gradients: mat2x3f, normal: vec3f, toward_eye: vec3f) -> vec2f {
    let slide = -(toward_eye * gradients) * material.depth / (0.35 + 0.65 * dot(normal, toward_eye));
    var sunk = 1.0 - textureSample(normal_map, tiling, uv).a;
    if PARALLAX {
        for (var step = 0; step < 4; step++) {
            sunk = mix(sunk, 1.0 - textureSample(normal_map, tiling, uv + slide * sunk).a, 0.5);
        }
    }
    return uv + slide * sunk;
}

fn finish_at(uv: vec2f, gradients: mat2x3f, normal: vec3f, albedo: vec3f) -> Finish {
    let bump = textureSample(normal_map, tiling, uv);
    // Taken unfiltered, because green is a code.
    let specular = textureSample(specular_map, nearest, uv);
    let tilt = (bump.xy * 255.0 - 128.0) / 127.0;
    let right = gradients[0] * inverseSqrt(max(dot(gradients[0], gradients[0]), 1e-20));
    let up = -gradients[1] * inverseSqrt(max(dot(gradients[1], gradients[1]), 1e-20));
    let bumped = normalize(right * tilt.x + up * tilt.y + normal * sqrt(max(1.0 - dot(tilt, tilt), 0.01)));
    let code = specular.g * 255.0;
    let metal = code > 229.5;
    let reflectance = select(vec3f(specular.g * sqrt(specular.r)), metal_reflectance(code, albedo), metal);
    let roughness = (1.0 - specular.r) * (1.0 - specular.r);
    return Finish(bumped, bump.b, roughness, reflectance, select(albedo * (1.0 - reflectance), vec3f(0.0), metal));
}

fn light_at(in: Fragment, neutral: Light) -> Light {
    let page = select(in.chart.x, 0u, in.chart.x == NO_PAGE);
    // Antialiasing shades points outside a triangle, and a wall that has grown reaches past its old chart.
    let texel = clamp(in.light_texel, in.chart_range.xy, in.chart_range.zw);
    var light = Light(light_layer(texel, page), vec3f(0.0));
    if MAPPED {
        light.direction = light_direction(texel, page);
    }
    if SLOTS {
        light = with_slots(light, texel, page, f32(in.chart.y), in.slots, in.relative + view.eye);
    }
    if in.chart.x == NO_PAGE {
        return Light(select(neutral.amount, BRIGHTEST_PROP * in.tint.rgb * in.tint.rgb, all(in.chart == PROP)), neutral.direction);
    }
    return light;
}

// A square for each lightmap texel: red where they are fine, green at the default size, blue where coarse.
fn density(in: Fragment) -> vec3f {
    let texels = dpdx(in.light_texel);
    let fineness = log2(16.0 * length(texels) / max(length(dpdx(in.relative)), 1e-9) + 1e-6) * 0.5;
    let usual = vec3f(0.25, 0.62, 0.28);
    let colour = mix(usual, select(vec3f(0.15, 0.3, 0.85), vec3f(0.9, 0.2, 0.12), fineness > 0.0), saturate(abs(fineness)));
    let cell = vec2i(floor(in.light_texel));
    let blur = fwidth(in.light_texel);
    return colour * mix(0.55 + 0.6 * f32((cell.x + cell.y) & 1), 0.85, saturate(max(blur.x, blur.y)));
}

// Close up, a mask has a rim one pixel wide. From afar its bars are finer than pixels, and it is a veil.
fn coverage(alpha: f32, uv: vec2f) -> f32 {
    let texels = fwidth(uv) * material.size;
    let rim = saturate((alpha - 0.5) / max(fwidth(alpha), 1e-4) + 0.5);
    return mix(rim, alpha, smoothstep(4.0, 12.0, max(texels.x, texels.y)) * f32(alpha < 0.75));
}

fn with_wall_grid(colour: vec3f, in: Fragment, normal: vec3f) -> vec3f {
    let facing = abs(normal);
    let across = vec3f(facing < vec3f(max(facing.x, max(facing.y, facing.z))));
    let lines = grid_lines(in.relative + view.eye, fwidth(in.relative), view.wall_grid_step) * across;
    return mix(colour, vec3f(f32(brightness(colour) < 0.6)), 0.2 * max(lines.x, max(lines.y, lines.z)));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let normal = normalize(in.normal);
    let toward_eye = to_eye(in.relative);
    let neutral = neutral_light(normal, toward_eye);
    var uv = in.uv;
    var gradients: mat2x3f;
    if MAPPED {
        gradients = uv_gradients(in, normal);
        if !MASKED && LAYER == SOLID {
            uv = parallax(uv, gradients, normal, toward_eye);
        }
    }
    var texel: vec4f;
    if LAYER == GROUND || LAYER == BLEND {
        texel = ground_texel(in, normal);
    } else {
        texel = textureSample(colour_map, tiling, uv);
    }
    var light = neutral;
    if MODE == LIT || MODE == LIGHT_ONLY {
        light = light_at(in, neutral);
        light.amount = max(light.amount, neutral.amount * view.least_light);
    }
    var radiance = texel.rgb * light.amount;
    if MAPPED {
        radiance = shade(light, normal, finish_at(uv, gradients, normal, texel.rgb), toward_eye);
    }
    if GLOWING {
        let glow = textureSample(emission_map, tiling, uv).rgb;
        radiance = select(radiance + glow, max(radiance, glow), MODE == UNLIT);
    }
    var colour: vec3f;
    if MODE == LIT {
        colour = tone_map(radiance);
    } else if MODE == LIGHT_ONLY {
        colour = tone_map(0.5 * light.amount);
    } else if MODE == UNLIT {
        colour = encode_srgb(radiance * 1.15);
    } else if MODE == ROOMS {
        colour = encode_srgb(in.tint.rgb * neutral.amount);
    } else {
        colour = encode_srgb(density(in) * neutral.amount);
    }
    if WALL_GRID {
        colour = with_wall_grid(colour, in, normal);
    }
    var opacity = select(1.0, texel.a * in.tint.a, LAYER > GROUND);
    if FEATHERED {
        opacity = coverage(texel.a, in.uv);
    }
    if (MASKED && select(texel.a < 0.5, opacity <= 0.0, FEATHERED)) || cut_by_section(in.relative) {
        discard;
    }
    return vec4f(colour, opacity);
}

// The disc of the sun or moon, and a halo that is strongest on clouds.
fn with_sun(sky: vec3f, direction: vec3f) -> vec3f {
    let away = distance(direction, view.toward_sun);
    let disc = saturate((0.034 - away) / view.pixel) * f32(view.orthographic < 0.5 && any(view.sun_colour > vec3f(0.0)));
    let halo = sky * 2.5 * exp(-5.0 * away) * saturate(1.0 - 2.0 * brightness(sky)) + 0.4 * exp(-26.0 * away);
    // In a dark sky it is the moon, and the clouds' picture lends it markings.
    let mean = max(brightness(material.mean_albedo), 1e-4);
    let markings = brightness(textureSampleLevel(colour_map, tiling, (direction.xz + direction.y) * 4.0, 2.0).rgb) / mean;
    let face = 1.0 - 0.42 * smoothstep(0.7, 1.7, markings) * saturate(1.0 - 8.0 * mean);
    return mix(sky + view.sun_colour * halo, sqrt(sqrt(view.sun_colour)) * face, disc);
}

// A picture twice as wide as high is a panorama, or if it is small, Quake's two layers of cloud side by side.
// Any other is a ceiling of cloud that hazes over towards the horizon.
@fragment
fn sky(in: Fragment) -> @location(0) vec4f {
    let direction = -to_eye(in.relative);
    let dome = direction.xz / (abs(direction.y) + 0.3);
    let wide = material.size.x == 2.0 * material.size.y;
    var colour: vec3f;
    if wide && material.size.x > 512.0 {
        let uv = vec2f(atan2(direction.x, -direction.z) / (2.0 * PI) + 0.5, acos(direction.y) / PI);
        colour = textureSampleLevel(colour_map, tiling, vec2f(uv.x, clamp(uv.y, 0.002, 0.998)), 0.0).rgb;
    } else if wide {
        let half_of = vec2f(0.5 - 1.0 / material.size.x, 1.0);
        let inset = vec2f(0.5 / material.size.x, 0.0);
        let near = textureSampleLevel(colour_map, tiling, fract(dome * 0.9) * half_of + inset, 0.0);
        let far = textureSampleLevel(colour_map, tiling, fract(dome * 0.7) * half_of + inset + vec2f(0.5, 0.0), 0.0);
        colour = mix(far.rgb, near.rgb, near.a * saturate(brightness(near.rgb) * 200.0));
    } else {
        let haze = 1.0 - saturate(direction.y * 1.6);
        let horizon = mix(material.mean_albedo, vec3f(brightness(material.mean_albedo)), 0.45) * 1.7;
        colour = mix(textureSample(colour_map, tiling, dome * 0.45).rgb, horizon, haze * haze);
        colour = with_sun(colour, direction);
    }
    if cut_by_section(in.relative) {
        discard;
    }
    return vec4f(encode_srgb(colour), 1.0);
}

struct EdgeFragment {
    @builtin(position) clip: vec4f,
    @location(0) relative: vec3f,
    @location(1) facing: f32,
}

@vertex
fn edge_vertex(in: Vertex) -> EdgeFragment {
    let relative = in.position - view.eye;
    return EdgeFragment(view.to_clip * vec4f(lifted(relative, 3.0), 1.0), relative, dot(in.normal.xyz, to_eye(relative)));
}

// Dark over walls, and pale in a wireframe, where there are none.
@fragment
fn edge(in: EdgeFragment) -> @location(0) vec4f {
    let wireframe = MODE > DENSITY;
    if cut_by_section(in.relative) || (!wireframe && in.facing < -0.01) {
        discard;
    }
    return select(vec4f(0.04, 0.04, 0.05, 0.5), vec4f(0.66, 0.7, 0.76, 0.55), wireframe);
}
