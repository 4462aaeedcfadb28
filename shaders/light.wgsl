// The lightmap, and how a surface answers to it.

struct DynamicLight {
    // Its colour times its modulation now.
    colour: vec4f,
    // Where it is. A sun is far away.
    placement: vec4f,
}

@group(1) @binding(0) var light_pages: texture_2d_array<f32>;
@group(1) @binding(1) var direction_pages: texture_2d_array<f32>;
@group(1) @binding(2) var light_sampler: sampler;
@group(1) @binding(3) var<storage> dynamic_lights: array<DynamicLight>;

// The light that a flat matte surface receives, over π, and where it comes from.
struct Light {
    amount: vec3f,
    // As long as the share of the light that comes from that one direction.
    direction: vec3f,
}

struct Finish {
    normal: vec3f,
    occlusion: f32,
    roughness: f32,
    reflectance: vec3f,
    diffuse: vec3f,
}

fn brightness(colour: vec3f) -> f32 {
    return dot(colour, vec3f(0.2126, 0.7152, 0.0722));
}

// Stands in where there is no light. Each way that a wall can face gets its own shade.
fn neutral_light(normal: vec3f, toward_eye: vec3f) -> Light {
    let key = vec3f(0.42, 0.86, 0.29);
    let facing = dot(normal, vec3f(0.03, 0.22, 0.03) + normal * vec3f(-0.11, 0.0, 0.05));
    return Light(vec3f(0.58 + facing + 0.14 * saturate(dot(normal, toward_eye))), 0.55 * normalize(key + 1.2 * normal));
}

fn light_layer(texel: vec2f, page: u32) -> vec3f {
    return textureSampleLevel(light_pages, light_sampler, texel / vec2f(textureDimensions(light_pages)), page, 0.0).rgb;
}

fn light_direction(texel: vec2f, page: u32) -> vec3f {
    let at = texel / vec2f(textureDimensions(direction_pages));
    return (textureSampleLevel(direction_pages, light_sampler, at, page, 0.0).xyz * 255.0 - 128.0) / 127.0;
}

// Adds the slots' layers, which lie `stride` texels apart to the right of the static one.
fn with_slots(still: Light, texel: vec2f, page: u32, stride: f32, slots: vec4u, point: vec3f) -> Light {
    var amount = still.amount;
    var direction = still.direction * brightness(still.amount);
    for (var slot = 0u; slot < 4u && slots[slot] != 0xffffu; slot++) {
        let light = dynamic_lights[slots[slot]];
        let added = light.colour.rgb * light_layer(texel + vec2f(stride * f32(slot + 1u), 0.0), page);
        amount += added;
        direction += 0.7 * brightness(added) * normalize(light.placement.xyz - point);
    }
    return Light(amount, direction / max(brightness(amount), 1e-6));
}

// labPBR's codes 230 to 237: iron, gold, aluminium, chrome, copper, lead, platinum and silver.
fn metal_reflectance(code: f32, albedo: vec3f) -> vec3f {
    var metals = array(
        vec3f(0.53, 0.51, 0.50), vec3f(0.94, 0.78, 0.37), vec3f(0.91, 0.91, 0.92), vec3f(0.56, 0.55, 0.55),
        vec3f(0.93, 0.72, 0.50), vec3f(0.63, 0.63, 0.64), vec3f(0.68, 0.64, 0.59), vec3f(0.96, 0.95, 0.92),
    );
    // The picture still gives a named metal its markings.
    let named = metals[u32(clamp(code - 229.5, 0.0, 7.0))] * saturate(0.25 + 1.5 * brightness(albedo));
    return select(albedo, named, code < 237.5);
}

// The light that leaves a bumpy, glossy surface. Where it is flat and matte this is its colour times the light.
fn shade(light: Light, flat_normal: vec3f, finish: Finish, toward_eye: vec3f) -> vec3f {
    let focus = min(length(light.direction), 1.0);
    let toward_light = normalize(light.direction + 1e-3 * flat_normal);
    let flat_facing = dot(flat_normal, toward_light);
    let facing = saturate(dot(finish.normal, toward_light));
    let relief = max(1.0 + (facing - saturate(flat_facing)) / max(flat_facing, 0.35), 0.0);
    let spread = (1.0 - focus) * finish.occlusion;
    let diffuse = finish.diffuse * (focus * relief * mix(1.0, finish.occlusion, 0.5) + spread);

    // GGX, widened as the light comes from more directions.
    let halfway = normalize(toward_light + toward_eye);
    let alpha = mix(1.0, max(finish.roughness, 0.04), sqrt(focus));
    let peak = saturate(dot(finish.normal, halfway));
    let lobe = alpha / (peak * peak * (alpha * alpha - 1.0) + 1.0);
    let grazing = 1.0 - saturate(dot(toward_eye, halfway));
    let squared = grazing * grazing;
    let fresnel = mix(finish.reflectance, vec3f(1.0 - finish.roughness), squared * squared * grazing);
    let highlight = fresnel * lobe * lobe * 0.25 / max((1.0 - grazing) * (1.0 - grazing), 0.1) * relief * focus;
    // The room is not mirrored, so its light stands in for it; a metal would otherwise be black.
    let surroundings = finish.reflectance * (spread + 0.45 * focus * relief);
    return light.amount * (diffuse + highlight + surroundings);
}
